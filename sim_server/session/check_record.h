#ifndef SIM_SERVER_SESSION_CHECK_RECORD_H_
#define SIM_SERVER_SESSION_CHECK_RECORD_H_

#include <cstdint>

#include "retake/v1/impact.pb.h"
#include "retake/v1/timeline.pb.h"
#include "sim_server/timeline/timeline.h"

namespace retake {

// What is known of the latest check of one take. It is only kept in memory.
struct CheckRecord {
  // Stands for the scenario, and for the recording and the states on screen up
  // to `end`. While it stays the same, so does the check's result.
  static uint64_t Signature(const Take& take, Tick end,
                            const Timeline& timeline, const Revision& today);

  uint64_t signature = 0;
  uint64_t scenario_digest = 0;
  Tick end = 0;
  v1::CheckStatus status;
  v1::ImpactReport report;
};

}  // namespace retake

#endif  // SIM_SERVER_SESSION_CHECK_RECORD_H_
