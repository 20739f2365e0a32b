#ifndef SIM_SERVER_TIMELINE_RANGES_H_
#define SIM_SERVER_TIMELINE_RANGES_H_

#include "retake/v1/timeline.pb.h"
#include "sim_server/document/document.h"
#include "sim_server/timeline/survey.h"

namespace retake {

// A survey as clients see it: runs of one status, each naming the edits behind
// its doubts.
google::protobuf::RepeatedPtrField<v1::Range> RangesOf(
    const Survey& survey, const Take& take, const Document& document);

}  // namespace retake

#endif  // SIM_SERVER_TIMELINE_RANGES_H_
