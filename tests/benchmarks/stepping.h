#ifndef TESTS_BENCHMARKS_STEPPING_H_
#define TESTS_BENCHMARKS_STEPPING_H_

#include "absl/status/statusor.h"
#include "retake/v1/scenario.pb.h"
#include "sim_server/game/game.h"

namespace retake::benchmarks {

// This thread's processor time over the first 80 seconds of a battle that is
// laid out as 0 A.D.'s Combat Demo (Huge). Each company gets the order that
// scripts/helpers/zero_ad/time_peer.py gives it there.
absl::StatusOr<double> BattleMsPerGameSecond(const Game& game,
                                             const v1::Scenario& battle);

// That map's 1,264 places, filled with built-in soldiers.
v1::Scenario StandInBattle();

// What a tick of 12,800 fighting units costs, over one of 1,280 as dense.
absl::StatusOr<double> TenfoldTickCost(const Game& game);

}  // namespace retake::benchmarks

#endif  // TESTS_BENCHMARKS_STEPPING_H_
