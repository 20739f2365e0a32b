#include "sim_server/session/long_work.h"

#include <chrono>
#include <utility>
#include "sim_server/game/game_lost.h"
#include "sim_server/session/transport.h"

namespace retake {

Deadline EndOfSlice() {
  return std::chrono::steady_clock::now() + std::chrono::milliseconds(20);
}

absl::StatusOr<Outcome> Finish(Session& session, Resimulation work,
                               const v1::Caller& caller,
                               const ProgressSink& progress) {
  while (true) {
    ASSIGN_OR_RETURN(Outcome outcome,
                     session.Ask<Outcome>(caller, [&work](Workspace& space) {
                       return work.Continue(space, EndOfSlice());
                     }));
    if (!outcome.game.ok() || work.done()) return outcome;
    if (!GoesOn(progress, work.progress())) {
      return Cancelled("the re-simulation was cancelled; its states are kept");
    }
  }
}

absl::StatusOr<std::unique_ptr<FrozenTake>> Freeze(Workspace& space,
                                                   const Take& take) {
  Timeline& timeline = space.timeline;
  if (timeline.LastReady(take) != take.end()) {
    absl::Status reached = timeline.Show(take, take.end()).status();
    if (!timeline.LastReady(take)) return reached;
    if (IsGameLost(reached)) NoteGameFailure(space, reached);
  }
  return std::make_unique<FrozenTake>(space.shared_game, take, timeline,
                                      space.document, space.journal,
                                      space.checkpoints);
}

Rerun::Source RerunSource(const Workspace& space, const Take& take) {
  return {space.shared_game, take,          space.timeline,
          space.document,    space.journal, space.checkpoints};
}

Pulse Throttled(Pulse pulse) {
  return [pulse = std::move(pulse), next = Deadline::min()](
             Tick done, Tick total) mutable {
    const Deadline now = std::chrono::steady_clock::now();
    if (now < next) return absl::OkStatus();
    next = now + std::chrono::milliseconds(50);
    return pulse(done, total);
  };
}

Pulse PulseTo(Session& session, const ProgressSink& sink) {
  return Throttled([&session, sink](Tick done, Tick total) {
    v1::Progress progress;
    progress.set_done(done);
    progress.set_total(total);
    if (!GoesOn(sink, progress)) return Cancelled("the work was cancelled");
    return session.OnLoop(absl::OkStatus);
  });
}

}  // namespace retake
