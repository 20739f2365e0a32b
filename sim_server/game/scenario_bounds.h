#ifndef SIM_SERVER_GAME_SCENARIO_BOUNDS_H_
#define SIM_SERVER_GAME_SCENARIO_BOUNDS_H_

#include <cstdint>
#include <optional>
#include <string>

#include "common/limits.h"
#include "common/units.h"
#include "sim_server/game/checker.h"
#include "sim_server/game/revision.h"

namespace retake {

// In metres.
inline constexpr double kMostHeight = kMaxHeightMm / 1000.0;
inline constexpr double kWidestMap = kMaxTiles * kTileMetres;

// What inputs and objects are checked against: today's scenario or, for a
// recorded input, any scenario within the limits.
class ScenarioBounds {
 public:
  // Any scenario.
  ScenarioBounds() = default;
  ScenarioBounds(const v1::Scenario& statics, const v1::Terrain& terrain)
      : statics_(&statics), side_(terrain.tiles() * double{kTileMetres}) {}
  explicit ScenarioBounds(const Revision& revision)
      : ScenarioBounds(revision.unlogged_statics(), revision.terrain()) {}

  void Place(double x, double z, const Checker& check) const;
  void Player(uint32_t player, const Checker& check) const;
  void Template(const std::string& name, const Checker& check) const;
  // `player` must have passed, and not be nature.
  void Technology(uint32_t player, const std::string& name,
                  const Checker& check) const;
  // Gives the kind of its template, if that is known.
  std::optional<v1::Kind> Entity(const v1::Entity& entity,
                                 const Checker& check) const;

 private:
  const v1::Scenario* statics_ = nullptr;
  double side_ = kWidestMap;
};

}  // namespace retake

#endif  // SIM_SERVER_GAME_SCENARIO_BOUNDS_H_
