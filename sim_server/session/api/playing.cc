#include "sim_server/session/api/shapes.h"
#include "sim_server/session/orders.h"
#include "sim_server/session/recording.h"
#include "sim_server/session/transport.h"
#include "sim_server/session/views.h"

namespace retake::api {

StatusResult GetStatus(Session& session, const v1::PlainRequest& request) {
  return session.Ask<v1::SessionStatus>(request.caller().epoch(), StatusOf);
}

absl::StatusOr<v1::Snapshot> GetSnapshot(Session& session,
                                         const v1::PlainRequest& request) {
  return session.Ask<v1::Snapshot>(request.caller().epoch(), SnapshotOf);
}

absl::StatusOr<std::unique_ptr<FrameReader>> Watch(
    Session& session, const v1::PlainRequest& request) {
  return session.Ask<std::unique_ptr<FrameReader>>(
      request.caller().epoch(),
      [&session](Workspace& /*space*/) { return session.core().AddWatcher(); });
}

StatusResult SetMode(Session& session, const v1::SetModeRequest& request) {
  return session.Change(request.caller(), [&request](Workspace& space) {
    if (request.mode() == v1::MODE_PLAYBACK)
      RETURN_IF_ERROR(SetPace(space, request.pace()));
    return EnterMode(space, request.mode());
  });
}

WorkResult Run(Session& session, const v1::RunRequest& request,
               const ProgressSink& progress) {
  SessionCore& core = session.core();
  uint64_t run = 0;
  Tick target = 0;
  ASSIGN_OR_RETURN(
      const v1::SessionStatus begun,
      session.Change(request.caller(), [&](Workspace& space) -> absl::Status {
        ASSIGN_OR_RETURN(target, BeginRun(space, request.ticks()));
        if (target > space.tick()) run = core.BeginRun();
        return absl::OkStatus();
      }));
  if (run == 0) return Ending(begun);

  v1::Progress reached;
  reached.set_total(request.ticks());
  const Session::Query<Outcome> slice =
      [&](Workspace& space) -> absl::StatusOr<Outcome> {
    if (!core.IsRun(run)) {
      return Conflict("another command ended the run at {}",
                      space.When(begun.tick() + reached.done()));
    }
    absl::StatusOr<Outcome> outcome =
        RecordTowards(space, target, EndOfSlice());
    reached.set_done(space.tick() - begun.tick());
    return outcome;
  };
  absl::Status ending;
  while (ending.ok() && reached.done() < reached.total()) {
    const absl::StatusOr<Outcome> outcome =
        GoesOn(progress, reached)
            ? session.Ask(begun.epoch(), slice)
            : Cancelled("the run was cancelled; its ticks are kept");
    ending = outcome.ok() ? outcome->game : outcome.status();
  }
  StatusResult status = session.Change({}, [&](Workspace& space) {
    if (core.IsRun(run)) Pause(space);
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
      request.caller().epoch(),
      [&request](Workspace& space) -> absl::StatusOr<v1::Snapshot> {
        RETURN_IF_ERROR(retake::Seek(space, request.tick()));
        if (request.with_scene()) return SnapshotOf(space);
        v1::Snapshot snapshot;
        *snapshot.mutable_status() = StatusOf(space);
        return snapshot;
      });
}

StatusResult GiveOrder(Session& session, const v1::OrderRequest& request) {
  ASSIGN_OR_RETURN(v1::SessionStatus status,
                   ChangeBy(session, request, retake::GiveOrder));
  if (status.mode() != v1::MODE_PAUSED) return status;
  // Only now that the order is stored may the game see it.
  const auto warning = session.Ask<std::string>(
      status.epoch(),
      [&](Workspace& space) { return ForeseeSkips(space, request.order()); });
  if (warning.ok() && !warning->empty()) status.set_notice(*warning);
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
