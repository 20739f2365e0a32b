#ifndef TESTS_BENCHMARKS_REFERENCE_TAKE_H_
#define TESTS_BENCHMARKS_REFERENCE_TAKE_H_

#include <cstddef>

#include "absl/status/statusor.h"
#include "retake/v1/scenario.pb.h"
#include "sim_server/game/game.h"

namespace retake::benchmarks {

// Over 10,000 entities on 256 by 256 tiles of hills, lakes and woods. It needs
// no orders, and goes on alike for as long as it is played: triggers reinforce
// six battles, one script leads companies about and another replants the trees
// that workers fell.
v1::Scenario ReferenceScenario();

struct Census {
  size_t entities = 0;
  size_t units = 0;
  // Walking, gathering, or with a target.
  size_t busy_units = 0;
};

// Of a world of the built-in game.
absl::StatusOr<Census> CensusOf(const World& world);

}  // namespace retake::benchmarks

#endif  // TESTS_BENCHMARKS_REFERENCE_TAKE_H_
