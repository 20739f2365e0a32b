#ifndef SIM_SERVER_REPLAY_REBASELINE_RERECORD_H_
#define SIM_SERVER_REPLAY_REBASELINE_RERECORD_H_

#include "common/replay_file.h"
#include "sim_server/game/game.h"
#include "sim_server/replay/child/child_pool.h"

namespace retake {

// Plays the inputs of `replay` on `revision`, and gives it that scenario, the
// game's rules, and true hashes and checkpoints at the ticks of its old ones.
absl::StatusOr<Replay> Rerecord(Replay replay, const Game& game,
                                const RevisionPtr& revision,
                                const TickReporter& reporter);

}  // namespace retake

#endif  // SIM_SERVER_REPLAY_REBASELINE_RERECORD_H_
