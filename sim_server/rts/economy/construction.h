#ifndef SIM_SERVER_RTS_ECONOMY_CONSTRUCTION_H_
#define SIM_SERVER_RTS_ECONOMY_CONSTRUCTION_H_

#include <string>
#include <string_view>

#include "sim_server/rts/economy/placement.h"
#include "sim_server/rts/systems/context.h"

namespace retake::rts {

inline bool IsFoundation(const State& state, EntityId id) {
  return FindRow(state.foundations, id).has_value();
}

// Why the player cannot pay for this building and found it there, or empty.
std::string BuildObstacle(Context& context, const Spawning& building);

// Pays for a building that has no obstacle, and lays its foundation.
EntityId LayFoundation(Context& context, const Spawning& building,
                       EntityId builder);

// Why the player's units cannot work on the site in this row, or empty.
std::string_view RepairObstacle(Context& context, PlayerNumber player,
                                Row site);

// One tick of a unit whose task is to build.
void Construct(Context& context, Row unit, Row labour);

}  // namespace retake::rts

#endif  // SIM_SERVER_RTS_ECONOMY_CONSTRUCTION_H_
