#ifndef SIM_SERVER_GAME_STATIC_CHECKS_H_
#define SIM_SERVER_GAME_STATIC_CHECKS_H_

#include <cstdint>
#include <string>

#include "retake/v1/scenario.pb.h"
#include "sim_server/game/checker.h"

namespace retake {

inline constexpr double kMostHealth = 1e6;
inline constexpr double kMostDegrees = 36000;

// The checks of static data that hold for every game.
void CheckStaticData(const v1::Scenario& statics, const Checker& check);

// Fail if the scenario lacks what is named. Nature counts as a player.
absl::Status CheckPlayerExists(const v1::Scenario& statics, uint32_t player);
absl::StatusOr<const v1::Template*> FindTemplate(const v1::Scenario& statics,
                                                 const std::string& name);

std::string CivilisationOf(const v1::Player& player);

}  // namespace retake

#endif  // SIM_SERVER_GAME_STATIC_CHECKS_H_
