#include <optional>

#include "sim_server/session/api/shapes.h"
#include "sim_server/session/take_editing.h"
#include "sim_server/session/transport.h"

namespace retake::api {

StatusResult Open(Session& session, const v1::OpenRequest& request,
                  const Opening& opening, const ProgressSink& progress) {
  std::optional<Resimulation> work;
  v1::Caller pinned;
  RETURN_IF_ERROR(session.OnLoop([&]() -> absl::Status {
    ASSIGN_OR_RETURN(const bool fresh, session.core().Reopen(request, opening));
    return session.core().Execute(0, Durability::kLogged,
                                  [&](Workspace& space) {
                                    pinned.set_epoch(space.record.epoch());
                                    if (fresh && opening.replay)
                                      work = Resimulation::OfDoubtful(space);
                                    return absl::OkStatus();
                                  });
  }));
  if (!work || !opening.replay) return SyncedStatus(session);
  // A replay that makes the game fail still opens, to show how far it gets.
  ASSIGN_OR_RETURN(const Outcome outcome,
                   Finish(session, *work, pinned.epoch(), progress));
  if (!outcome.game.ok()) return SyncedStatus(session);
  return session.Change(pinned, [&opening](Workspace& space) {
    return FinishOpening(space, *opening.replay);
  });
}

absl::StatusOr<OutgoingFile> Save(Session& session,
                                  const v1::PlainRequest& request) {
  ASSIGN_OR_RETURN(
      const RevisionPtr revision,
      session.Ask<RevisionPtr>(request.caller().epoch(), [](Workspace& space) {
        return space.document.head();
      }));
  return SaveScenario(*revision);
}

absl::StatusOr<OutgoingFile> Export(Session& session,
                                    const v1::ExportRequest& request,
                                    const ProgressSink& progress) {
  uint64_t epoch = request.caller().epoch();
  if (request.resimulate()) {
    const Session::Query<Resimulation> begin =
        [&epoch](Workspace& space) -> absl::StatusOr<Resimulation> {
      RETURN_IF_ERROR(CheckHasTake(space));
      Pause(space);
      epoch = space.record.epoch();
      return Resimulation::OfDoubtful(space);
    };
    ASSIGN_OR_RETURN(const Resimulation work, session.Ask(epoch, begin));
    ASSIGN_OR_RETURN(const Outcome outcome,
                     Finish(session, work, epoch, progress));
    RETURN_IF_ERROR(outcome.game);
  }
  return session.Ask<OutgoingFile>(
      epoch, request.saved_game() ? SaveGame : ExportTake, Durability::kSynced);
}

StatusResult ConfirmSaved(Session& session,
                          const v1::ConfirmSavedRequest& request) {
  return session.Change(request.caller(), [&request](Workspace& space) {
    return retake::ConfirmSaved(space, request.receipt());
  });
}

}  // namespace retake::api
