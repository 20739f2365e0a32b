#ifndef SIM_SERVER_TIMELINE_QUESTIONS_H_
#define SIM_SERVER_TIMELINE_QUESTIONS_H_

#include "retake/v1/questions.pb.h"
#include "sim_server/timeline/inquiry.h"

// The questions of questions.proto.
namespace retake {

absl::StatusOr<v1::EventList> ListEvents(Inquiry& inquiry,
                                         const v1::EventsRequest& request);
absl::StatusOr<v1::FieldList> Inspect(Inquiry& inquiry,
                                      const v1::InspectRequest& request);
absl::StatusOr<v1::FieldHistory> GetFieldHistory(
    Inquiry& inquiry, const v1::FieldHistoryRequest& request);
absl::StatusOr<v1::FindResponse> Find(Inquiry& inquiry,
                                      const v1::FindRequest& request);
absl::StatusOr<v1::TrailResponse> GetTrail(Inquiry& inquiry,
                                           const v1::TrailRequest& request);
absl::StatusOr<v1::DiffResponse> DiffTicks(Inquiry& inquiry,
                                           const v1::DiffRequest& request);

}  // namespace retake

#endif  // SIM_SERVER_TIMELINE_QUESTIONS_H_
