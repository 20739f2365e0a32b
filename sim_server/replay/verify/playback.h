#ifndef SIM_SERVER_REPLAY_VERIFY_PLAYBACK_H_
#define SIM_SERVER_REPLAY_VERIFY_PLAYBACK_H_

#include <span>
#include <vector>

#include "common/replay_file.h"
#include "retake/v1/verdict.pb.h"
#include "sim_server/game/game.h"
#include "sim_server/replay/child/child_pool.h"

// Plays parts of a replay against the hashes and states that it stores.
namespace retake {

// Both ticks are checked. Each is that of a checkpoint, or an end of the
// replay.
struct ReplayPart {
  Tick from = 0;
  Tick to = 0;
};

// Cuts at checkpoints. The cuts depend on nothing but the replay, so neither
// does its verdict.
std::vector<ReplayPart> SplitAtCheckpoints(const Replay& replay);

// Plays adjoining parts, each from its own first state, until a hash or a
// checkpoint differs. Fails with kFailedPrecondition if the replay is of other
// rules, and otherwise only if its scenario or inputs are not valid.
absl::StatusOr<v1::Verdict> VerifyParts(const Replay& replay, const Game& game,
                                        std::span<const ReplayPart> parts,
                                        const TickReporter& reporter);

// Plays a part that `diverged` on to the next checkpoint, and adds the fields
// that differ there, or else says why it names none.
v1::Verdict NameDifferingFields(const Replay& replay, const Game& game,
                                ReplayPart part, v1::Verdict diverged,
                                const TickReporter& reporter);

}  // namespace retake

#endif  // SIM_SERVER_REPLAY_VERIFY_PLAYBACK_H_
