#include <optional>

#include "sim_server/session/api/shapes.h"
#include "sim_server/session/modes.h"
#include "sim_server/session/take_editing.h"
#include "sim_server/session/transport.h"

namespace retake::api {

StatusResult Open(Session& session, const v1::OpenRequest& request,
                  const Opening& opening, const ProgressSink& progress) {
  std::optional<Resimulation> work;
  v1::Caller pinned = InEpoch(request.caller(), 0);
  RETURN_IF_ERROR(session.OnLoop([&]() -> absl::Status {
    RETURN_IF_ERROR(session.core().Reopen(request, opening));
    return session.core().Execute(pinned, Durability::kLogged,
                                  [&](Workspace& space) {
                                    pinned.set_epoch(space.record.epoch());
                                    if (IsTest(space.mode()))
                                      work = Resimulation::OfDoubtful(space);
                                    return absl::OkStatus();
                                  });
  }));
  if (!work || !opening.replay) return SyncedStatus(session, request.caller());
  // A replay that makes the game fail still opens, to show how far it gets.
  ASSIGN_OR_RETURN(const Outcome outcome,
                   Finish(session, *work, pinned, progress));
  if (!outcome.game.ok()) return SyncedStatus(session, request.caller());
  return session.Change(pinned, [&opening](Workspace& space) {
    return FinishOpening(space, *opening.replay);
  });
}

absl::StatusOr<OutgoingFile> Save(Session& session,
                                  const v1::PlainRequest& request) {
  RevisionPtr revision;
  uint64_t number = 0;
  RETURN_IF_ERROR(session.Do(request.caller(), [&](Workspace& space) {
    revision = space.document.head();
    number = space.document.number();
    return absl::OkStatus();
  }));
  return SaveScenario(*revision, number);
}

absl::StatusOr<OutgoingFile> Export(Session& session,
                                    const v1::ExportRequest& request,
                                    const ProgressSink& progress) {
  v1::Caller caller = request.caller();
  if (request.resimulate()) {
    const Session::Query<Resimulation> begin =
        [&caller](Workspace& space) -> absl::StatusOr<Resimulation> {
      if (RoleOf(caller) == v1::ROLE_VIEWER) {
        return Forbidden("a viewer cannot re-simulate");
      }
      RETURN_IF_ERROR(CheckHasTake(space));
      Pause(space);
      caller = InEpoch(caller, space.record.epoch());
      return Resimulation::OfDoubtful(space);
    };
    ASSIGN_OR_RETURN(const Resimulation work, session.Ask(caller, begin));
    ASSIGN_OR_RETURN(const Outcome outcome,
                     Finish(session, work, caller, progress));
    RETURN_IF_ERROR(outcome.game);
  }
  return session.Ask<OutgoingFile>(caller,
                                   request.saved_game() ? SaveGame : ExportTake,
                                   Durability::kSynced);
}

StatusResult ConfirmSaved(Session& session,
                          const v1::ConfirmSavedRequest& request) {
  return session.Change(request.caller(), [&request](Workspace& space) {
    return retake::ConfirmSaved(space, request.receipt());
  });
}

}  // namespace retake::api
