#ifndef SIM_SERVER_SESSION_API_QUESTIONS_H_
#define SIM_SERVER_SESSION_API_QUESTIONS_H_

#include "retake/v1/questions.pb.h"
#include "sim_server/session/long_work.h"

// Questions about the current take. They are answered on the caller's thread,
// from a frozen copy, so they delay nobody.
namespace retake::api {

absl::StatusOr<v1::EventList> ListEvents(Session& session,
                                         const v1::EventsRequest& request,
                                         const ProgressSink& progress);
absl::StatusOr<v1::FieldList> Inspect(Session& session,
                                      const v1::InspectRequest& request,
                                      const ProgressSink& progress);
absl::StatusOr<v1::FieldHistory> GetFieldHistory(
    Session& session, const v1::FieldHistoryRequest& request,
    const ProgressSink& progress);
absl::StatusOr<v1::FindResponse> Find(Session& session,
                                      const v1::FindRequest& request,
                                      const ProgressSink& progress);
absl::StatusOr<v1::TrailResponse> GetTrail(Session& session,
                                           const v1::TrailRequest& request,
                                           const ProgressSink& progress);
absl::StatusOr<v1::DiffResponse> DiffTicks(Session& session,
                                           const v1::DiffRequest& request,
                                           const ProgressSink& progress);

}  // namespace retake::api

#endif  // SIM_SERVER_SESSION_API_QUESTIONS_H_
