#include "sim_server/game/game_lost.h"
#include "sim_server/session/api/shapes.h"
#include "sim_server/session/change_log.h"
#include "sim_server/session/modes.h"
#include "sim_server/session/orders.h"
#include "sim_server/session/recording.h"
#include "sim_server/session/recovery.h"
#include "sim_server/session/transport.h"
#include "sim_server/session/views.h"

namespace retake::api {

StatusResult GetStatus(Session& session, const v1::PlainRequest& request) {
  return session.Ask<v1::SessionStatus>(request.caller(), StatusOf);
}

absl::StatusOr<v1::Snapshot> GetSnapshot(Session& session,
                                         const v1::PlainRequest& request) {
  return session.Ask<v1::Snapshot>(request.caller(), [](Workspace& space) {
    return SnapshotOf(space, true);
  });
}

StatusResult SetMode(Session& session, const v1::SetModeRequest& request) {
  return session.Change(request.caller(), [&request](Workspace& space) {
    if (request.mode() == v1::MODE_PLAYBACK)
      RETURN_IF_ERROR(SetPace(space, request.pace()));
    return EnterMode(space, request.mode());
  });
}

StatusResult Recover(Session& session, const v1::RecoverRequest& request) {
  return ChangeBy(session, request, retake::Recover);
}

WorkResult Run(Session& session, const v1::RunRequest& request,
               const ProgressSink& progress) {
  v1::StoredReply reply;
  uint64_t run = 0;
  const auto begin = [&](Workspace& space) -> absl::Status {
    ASSIGN_OR_RETURN(const Tick end, BeginRun(space, request.ticks()));
    reply.set_target(end);
    LogChange(space, "run to " + space.When(end));
    if (end > space.tick()) run = space.metronome.BeginRun();
    return absl::OkStatus();
  };
  ASSIGN_OR_RETURN(v1::SessionStatus begun,
                   session.Change(request.caller(), begin, &reply));
  const v1::Caller caller = InEpoch(request.caller(), begun.epoch());
  const Tick target = reply.target();
  if (run == 0) {
    // A retry finishes a run that was cut off, unless the session has moved on.
    const auto resume = [&](Workspace& space) -> absl::Status {
      if (!CheckAllowed(v1::ACTION_RUN, space).ok() ||
          space.tick() != space.take().end() || space.tick() >= target ||
          target - space.tick() > request.ticks()) {
        return absl::OkStatus();
      }
      run = space.metronome.BeginRun();
      return BeginRun(space, target - space.tick()).status();
    };
    ASSIGN_OR_RETURN(begun, session.Change(caller, resume));
  }
  if (run == 0) return Ending(begun);

  const Tick first = target - request.ticks();
  v1::Progress reached;
  reached.set_total(request.ticks());
  const Session::Query<Outcome> slice =
      [&](Workspace& space) -> absl::StatusOr<Outcome> {
    if (space.metronome.run() != run) {
      const std::string when = space.When(first + reached.done());
      const std::string& why = space.record.notice();
      return why.empty() ? Conflict("another command ended the run at {}", when)
                         : Conflict("the run ended at {}: {}", when, why);
    }
    absl::StatusOr<Outcome> outcome =
        RecordTowards(space, target, EndOfSlice());
    reached.set_done(space.tick() - first);
    return outcome;
  };
  absl::Status ending;
  while (ending.ok() && reached.done() < reached.total()) {
    const absl::StatusOr<Outcome> outcome =
        GoesOn(progress, reached)
            ? session.Ask(caller, slice)
            : Cancelled("the run was cancelled; its ticks are kept");
    ending = outcome.ok() ? outcome->game : outcome.status();
  }
  StatusResult status =
      session.Change(InEpoch(caller, 0), [&](Workspace& space) {
        if (space.metronome.run() == run) Pause(space);
        return absl::OkStatus();
      });
  RETURN_IF_ERROR(ending);
  return Ending(std::move(status));
}

StatusResult Step(Session& session, const v1::PlainRequest& request) {
  Outcome outcome;
  StatusResult status = session.Change(
      request.caller(), [&outcome](Workspace& space) -> absl::Status {
        ASSIGN_OR_RETURN(outcome, StepOnce(space));
        return absl::OkStatus();
      });
  RETURN_IF_ERROR(outcome.game);
  return status;
}

// The playhead is not work, so a seek does not wait for the disk.
absl::StatusOr<v1::Snapshot> Seek(Session& session,
                                  const v1::SeekRequest& request) {
  return session.Ask<v1::Snapshot>(
      request.caller(),
      [&request](Workspace& space) -> absl::StatusOr<v1::Snapshot> {
        RETURN_IF_ERROR(retake::Seek(space, request.tick()));
        return SnapshotOf(space, request.with_scene());
      });
}

StatusResult GiveOrder(Session& session, const v1::OrderRequest& request) {
  ASSIGN_OR_RETURN(v1::SessionStatus status,
                   ChangeBy(session, request, retake::GiveOrder));
  if (status.mode() != v1::MODE_PAUSED) return status;
  // Only now that the order is stored may the game see it.
  const auto warning = session.Ask<std::string>(
      InEpoch(request.caller(), status.epoch()),
      [&](Workspace& space) { return ForeseeSkips(space, request.order()); });
  if (warning.ok() && !warning->empty()) status.set_notice(*warning);
  if (IsGameLost(warning.status())) {
    status.set_notice("the order is recorded, but on a trial step " +
                      MessageOf(warning.status()));
  }
  return status;
}

// Sending a view twice does no harm, so it takes no place in the log of
// replies.
StatusResult RecordView(Session& session, const v1::ViewRequest& request) {
  v1::ViewRequest unlogged = request;
  unlogged.mutable_caller()->clear_request_id();
  return ChangeBy(session, unlogged, retake::RecordView);
}

}  // namespace retake::api
