#include <optional>

#include "sim_server/session/api/shapes.h"
#include "sim_server/session/joining.h"
#include "sim_server/session/modes.h"
#include "sim_server/session/replays/exporting.h"
#include "sim_server/session/take_editing.h"
#include "sim_server/session/transport.h"

namespace retake::api {
namespace {

// Returns the caller for what follows.
absl::StatusOr<v1::Caller> ResimulateIfAsked(Session& session,
                                             const v1::ExportRequest& request,
                                             const ProgressSink& progress) {
  v1::Caller caller = request.caller();
  if (!request.resimulate()) return caller;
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
  if (outcome.game.ok()) return caller;
  return absl::Status(
      outcome.game.code(),
      MessageOf(outcome.game) +
          "; to export the input that did it, seek to that tick and use "
          "`retake save-game`");
}

}  // namespace

StatusResult Open(Session& session, const v1::OpenRequest& request,
                  const Opening& opening, const ProgressSink& progress) {
  ASSIGN_OR_RETURN(const bool joined,
                   JoinIfDue(session, request, opening, progress));
  if (joined) return SyncedStatus(session, request.caller());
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
  RETURN_IF_ERROR(
      session.ReadScenario(request.caller(), [&](const Document& document) {
        revision = document.head();
        number = document.number();
        return absl::OkStatus();
      }));
  return SaveScenario(*revision, number);
}

absl::StatusOr<OutgoingFile> Export(Session& session,
                                    const v1::ExportRequest& request,
                                    const ProgressSink& progress) {
  ASSIGN_OR_RETURN(const v1::Caller caller,
                   ResimulateIfAsked(session, request, progress));
  // The take must get out even if the disk is full.
  SyncedStatus(session, caller).IgnoreError();
  ASSIGN_OR_RETURN(
      TakeExport taken,
      session.Ask<TakeExport>(caller, [&request](Workspace& space) {
        return TakeExport::Of(space, request);
      }));
  return std::move(taken).Write(PulseTo(session, progress));
}

absl::StatusOr<std::unique_ptr<ReplayStream>> FollowTake(
    Session& session, const v1::ExportRequest& request,
    const ProgressSink& progress) {
  if (request.saved_game())
    return BadInput("a saved game cannot follow a take");
  ASSIGN_OR_RETURN(const v1::Caller caller,
                   ResimulateIfAsked(session, request, progress));
  const auto feed = std::make_shared<ReplayFeed>(CheckpointIntervalOf(request));
  auto stream = std::make_unique<ReplayStream>(feed);
  RETURN_IF_ERROR(
      session.OnLoop([&] { return session.core().Follow(caller, feed); }));
  return stream;
}

StatusResult ConfirmSaved(Session& session,
                          const v1::ConfirmSavedRequest& request) {
  return session.Change(request.caller(), [&request](Workspace& space) {
    return retake::ConfirmSaved(space, request.receipt());
  });
}

}  // namespace retake::api
