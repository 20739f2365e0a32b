#ifndef SIM_SERVER_RTS_SYSTEMS_TARGETING_H_
#define SIM_SERVER_RTS_SYSTEMS_TARGETING_H_

#include <optional>

#include "sim_server/rts/systems/context.h"

namespace retake::rts {

// A unit or a building.
struct Target {
  EntityId id;
  PlayerNumber player;
  bool building;
  Footprint footprint;
};

// Nothing if the entity is gone or cannot be attacked.
std::optional<Target> FindTarget(Context& context, EntityId id);

// The enemy unit whose centre is nearest, within `reach`. Ties go by id.
std::optional<Target> NearestEnemyUnit(Context& context, PlayerNumber player,
                                       Point place, int32_t reach);

// Updates the units' targets, and fills `context.engagements`.
void ChooseTargets(Context& context);

}  // namespace retake::rts

#endif  // SIM_SERVER_RTS_SYSTEMS_TARGETING_H_
