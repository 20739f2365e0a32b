#ifndef SIM_SERVER_RTS_ECONOMY_PLACEMENT_H_
#define SIM_SERVER_RTS_ECONOMY_PLACEMENT_H_

#include <span>
#include <string_view>
#include <vector>

#include "sim_server/rts/systems/context.h"

// Brings entities onto the map during play.
namespace retake::rts {

// Why a building cannot stand there, or empty. Units are no obstacle: they
// walk out.
std::string_view PlacementObstacle(Context& context,
                                   const Footprint& footprint);

// Levels the terrain and deletes the nonentities under a new building.
void PrepareGround(State& state, const Footprint& footprint);

// What counts towards kMaxObjects.
inline size_t CountObjects(const State& state) {
  return size_t{RowCount(state.units)} + RowCount(state.sites) +
         RowCount(state.decorations);
}

struct Spawning {
  std::string_view template_name;
  PlayerNumber player = kNature;
  // Clamped to the map.
  Point place;
  Angle angle = 0;
  // The text of the events.
  std::string_view cause = "spawned";
};

// Creates a finished object for each id, on open ground round the place, and
// reports each entity. Returns the ids that it used. It leaves out those that
// are taken or find no room, and all if the template or the player is gone.
std::vector<EntityId> Spawn(Context& context, const Spawning& spawning,
                            std::span<const EntityId> ids);

// Adds a building or feature exactly there, and reports nothing.
void PlaceSite(Context& context, EntityId id, const Spawning& spawning);

// The id for the next thing that an entity trains or founds.
EntityId NextProductOf(State& state, EntityId producer);

}  // namespace retake::rts

#endif  // SIM_SERVER_RTS_ECONOMY_PLACEMENT_H_
