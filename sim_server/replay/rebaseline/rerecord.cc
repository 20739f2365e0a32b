#include "sim_server/replay/rebaseline/rerecord.h"

#include "common/status.h"
#include "sim_server/replay/playthrough.h"

namespace retake {

absl::StatusOr<Replay> Rerecord(Replay replay, const Game& game,
                                const RevisionPtr& revision,
                                const TickReporter& reporter) {
  const v1::Rules& rules = game.info().rules();
  if (replay.header.rules().tick_ms() != rules.tick_ms()) {
    return BadInput(
        "its ticks last {} ms and today's last {} ms, so its inputs would come "
        "at other times",
        replay.header.rules().tick_ms(), rules.tick_ms());
  }
  *replay.header.mutable_rules() = rules;
  *replay.header.mutable_scenario() = revision->ToScenario();

  auto due = replay.checkpoints.begin();
  const auto keep = [&](const World& world) -> absl::Status {
    if (due != replay.checkpoints.end() && due->tick() == world.tick()) {
      ASSIGN_OR_RETURN(*(due++)->mutable_state(), world.Save());
    }
    return absl::OkStatus();
  };
  if (due != replay.checkpoints.end() && due->tick() == 0) {
    ASSIGN_OR_RETURN(const auto start, game.Init(revision, {}));
    RETURN_IF_ERROR(keep(*start));
  }
  ASSIGN_OR_RETURN(Playthrough run,
                   Playthrough::Start(game, revision, replay.inputs));
  while (true) {
    ASSIGN_OR_RETURN(replay.hashes[run.tick()], run.world().Hash());
    if (run.tick() == replay.end_tick()) return replay;
    reporter(run.tick());
    RETURN_IF_ERROR(run.PlayTo(run.tick() + 1, keep));
  }
}

}  // namespace retake
