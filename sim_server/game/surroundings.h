#ifndef SIM_SERVER_GAME_SURROUNDINGS_H_
#define SIM_SERVER_GAME_SURROUNDINGS_H_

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
class Surroundings {
 public:
  // Null stands for any scenario.
  explicit Surroundings(const Revision* revision) : revision_(revision) {}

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
  const Revision* revision_;
};

}  // namespace retake

#endif  // SIM_SERVER_GAME_SURROUNDINGS_H_
