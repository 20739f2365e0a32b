#ifndef SIM_SERVER_REPLAY_CONFORMANCE_CHECKS_H_
#define SIM_SERVER_REPLAY_CONFORMANCE_CHECKS_H_

#include <string>

#include "sim_server/replay/conformance/bench.h"

// Each check leaves its findings on the bench, and sums up what it did in case
// it found no fault. An error is the game's. All but the first two take the
// game to be deterministic.
namespace retake::conformance {

using Summary = absl::StatusOr<std::string>;

// Makes each call once, and plays `specimen`, which is the bench's. A scenario
// gets its inputs on the way.
Summary CheckPlay(Bench& bench, const Game& game, uint64_t seed,
                  Specimen& specimen);
Summary CheckDeterminism(Bench& bench);
Summary CheckSaving(Bench& bench);
Summary CheckHashing(Bench& bench);
// For a game with the ability `logs_reads`.
Summary CheckReads(Bench& bench);
// For a game with the ability `patches`.
Summary CheckPatch(Bench& bench);
Summary CheckDamage(Bench& bench);
Summary CheckLooking(Bench& bench);
Summary CheckSkipping(Bench& bench);

}  // namespace retake::conformance

#endif  // SIM_SERVER_REPLAY_CONFORMANCE_CHECKS_H_
