#include "sim_server/session/api/questions.h"

#include <memory>

#include "sim_server/session/modes.h"
#include "sim_server/session/pictures.h"
#include "sim_server/timeline/questions.h"

namespace retake::api {
namespace {

template <typename Request, typename Reply>
absl::StatusOr<Reply> Inquire(
    Session& session, const Request& request, const ProgressSink& progress,
    absl::StatusOr<Reply> (*question)(Inquiry&, const Request&)) {
  std::unique_ptr<FrozenTake> take;
  Tick playhead = 0;
  RETURN_IF_ERROR(
      session.Do(request.caller(), [&](Workspace& space) -> absl::Status {
        if (space.mode() == v1::MODE_DESIGN) {
          return Refused(
              "there is no take to ask about in design mode; `retake mode "
              "paused` starts one, and `retake take switch` shows an earlier "
              "one");
        }
        if (!IsTest(space.mode())) return SceneOf(space).status();
        playhead = space.playhead();
        ASSIGN_OR_RETURN(take, Freeze(space, space.take()));
        return absl::OkStatus();
      }));
  Inquiry inquiry(*take, playhead, PulseTo(session, progress));
  return question(inquiry, request);
}

}  // namespace

absl::StatusOr<v1::EventList> ListEvents(Session& session,
                                         const v1::EventsRequest& request,
                                         const ProgressSink& progress) {
  return Inquire(session, request, progress, retake::ListEvents);
}

absl::StatusOr<v1::FieldList> Inspect(Session& session,
                                      const v1::InspectRequest& request,
                                      const ProgressSink& progress) {
  return Inquire(session, request, progress, retake::Inspect);
}

absl::StatusOr<v1::FieldHistory> GetFieldHistory(
    Session& session, const v1::FieldHistoryRequest& request,
    const ProgressSink& progress) {
  return Inquire(session, request, progress, retake::GetFieldHistory);
}

absl::StatusOr<v1::FindResponse> Find(Session& session,
                                      const v1::FindRequest& request,
                                      const ProgressSink& progress) {
  return Inquire(session, request, progress, retake::Find);
}

absl::StatusOr<v1::TrailResponse> GetTrail(Session& session,
                                           const v1::TrailRequest& request,
                                           const ProgressSink& progress) {
  return Inquire(session, request, progress, retake::GetTrail);
}

absl::StatusOr<v1::DiffResponse> DiffTicks(Session& session,
                                           const v1::DiffRequest& request,
                                           const ProgressSink& progress) {
  return Inquire(session, request, progress, retake::DiffTicks);
}

}  // namespace retake::api
