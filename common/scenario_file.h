#ifndef COMMON_SCENARIO_FILE_H_
#define COMMON_SCENARIO_FILE_H_

#include <cstdint>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "retake/v1/scenario.pb.h"

namespace retake {

inline constexpr uint32_t kScenarioVersion = 1;

// Reads a scenario file's form. Whether its values make sense is checked when
// a game takes it: see sim_server/game/validation.h.
absl::StatusOr<v1::Scenario> ParseScenario(std::string_view bytes);

std::string SerializeScenario(const v1::Scenario& scenario);

}  // namespace retake

#endif  // COMMON_SCENARIO_FILE_H_
