#ifndef COMMON_BLANK_SCENARIO_H_
#define COMMON_BLANK_SCENARIO_H_

#include <cstdint>

#include "absl/status/statusor.h"
#include "retake/v1/scenario.pb.h"

namespace retake {

// Flat grass at height 0, above the water, in daylight, with players who are
// all enemies. It has a new UUID and no templates.
absl::StatusOr<v1::Scenario> BlankScenario(uint32_t tiles, uint32_t players);

// The name, colour and stock that player `number`, 1 to 16, starts with.
v1::Player DefaultPlayer(uint32_t number);

}  // namespace retake

#endif  // COMMON_BLANK_SCENARIO_H_
