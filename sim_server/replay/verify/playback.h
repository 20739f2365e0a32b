#ifndef SIM_SERVER_REPLAY_VERIFY_PLAYBACK_H_
#define SIM_SERVER_REPLAY_VERIFY_PLAYBACK_H_

#include <cstdint>
#include <functional>
#include <optional>

#include "absl/status/statusor.h"
#include "common/replay_file.h"
#include "sim_server/game/game.h"

namespace retake {

// What came of playing a replay from its start.
struct Playback {
  // Hashes compared, from tick 0's, including one that differed.
  uint32_t ticks_checked = 0;
  // The game's hash at the last of those ticks.
  uint64_t final_hash = 0;
  std::optional<Tick> first_divergence;
  // The tick of a checkpoint in the file that is not the true state.
  std::optional<Tick> false_checkpoint;
  // Why the game could not reach the tick after them, if it could not.
  absl::Status game_error;
};

// Validates a replay's scenario and inputs, and gives the scenario. Fails with
// kFailedPrecondition if the replay is of another game.
absl::StatusOr<RevisionPtr> AdmitReplay(const Replay& replay, const Game& game);

// Plays `replay` until a hash or a checkpoint differs from the recorded one,
// telling `reached` of its tick now and then. Fails with kFailedPrecondition if
// the replay is of other rules, and otherwise only if its scenario or inputs
// are not valid.
absl::StatusOr<Playback> PlayReplay(
    const Replay& replay, const Game& game,
    const std::function<void(Tick)>& reached = nullptr);

}  // namespace retake

#endif  // SIM_SERVER_REPLAY_VERIFY_PLAYBACK_H_
