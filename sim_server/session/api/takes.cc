#include "sim_server/session/api/shapes.h"
#include "sim_server/session/take_editing.h"
#include "sim_server/session/take_notes.h"
#include "sim_server/session/transport.h"
#include "sim_server/session/views.h"
#include "sim_server/timeline/check.h"

namespace retake::api {

absl::StatusOr<v1::TakeList> ListTakes(Session& session,
                                       const v1::PlainRequest& request) {
  return session.Ask<v1::TakeList>(request.caller(), TakesOf);
}

StatusResult SwitchTake(Session& session, const v1::TakeRequest& request) {
  return session.Change(request.caller(), [&request](Workspace& space) {
    return retake::SwitchTake(space, request.name());
  });
}

StatusResult ForkTake(Session& session, const v1::ForkRequest& request) {
  return ChangeBy(session, request, retake::ForkTake);
}

StatusResult RenameTake(Session& session,
                        const v1::RenameTakeRequest& request) {
  return ChangeBy(session, request, retake::RenameTake);
}

StatusResult DeleteTake(Session& session,
                        const v1::DeleteTakeRequest& request) {
  return ChangeBy(session, request, retake::DeleteTake);
}

WorkResult CompareTakes(Session& session, const v1::CompareRequest& request,
                        const ProgressSink& progress) {
  std::unique_ptr<FrozenTake> before;
  std::unique_ptr<FrozenTake> after;
  RETURN_IF_ERROR(
      session.Do(request.caller(), [&](Workspace& space) -> absl::Status {
        ASSIGN_OR_RETURN(const Take* first,
                         space.timeline.takes().Named(request.before()));
        ASSIGN_OR_RETURN(const Take* second,
                         space.timeline.takes().Named(request.after()));
        ASSIGN_OR_RETURN(before, Freeze(space, *first));
        ASSIGN_OR_RETURN(after, Freeze(space, *second));
        return absl::OkStatus();
      }));
  ASSIGN_OR_RETURN(
      v1::ImpactReport report,
      retake::CompareTakes(*before, *after, PulseTo(session, progress)));
  ASSIGN_OR_RETURN(v1::Progress last,
                   Ending(SyncedStatus(session, request.caller())));
  *last.mutable_impact()->add_takes() = std::move(report);
  return last;
}

StatusResult SetMarker(Session& session, const v1::MarkerRequest& request) {
  return ChangeBy(session, request, retake::SetMarker);
}

absl::StatusOr<v1::TakeList> SetNotes(Session& session,
                                      const v1::NotesRequest& request) {
  RETURN_IF_ERROR(ChangeBy(session, request, retake::SetNotes).status());
  return session.Ask<v1::TakeList>(InEpoch(request.caller(), 0), TakesOf);
}

}  // namespace retake::api
