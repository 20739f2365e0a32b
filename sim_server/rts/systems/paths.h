#ifndef SIM_SERVER_RTS_SYSTEMS_PATHS_H_
#define SIM_SERVER_RTS_SYSTEMS_PATHS_H_

#include <cstdint>
#include <optional>

#include "sim_server/rts/systems/context.h"

// The paths in a state. A path is named by a hash of its waypoints, so its id
// depends on nothing else that happens, and equal paths are stored once.
namespace retake::rts {

// Finds and stores a path between two places of one region. Returns its first
// waypoint, or 0 if it is a single short leg.
uint64_t PlanPath(Context& context, Point from, Point to);

// A waypoint that is not the last of its path.
struct Leg {
  Point waypoint;
  Point next;
  // The id of `next`, or 0 if the path ends there.
  uint64_t next_id;
  Point path_end;
};
std::optional<Leg> FindLeg(const Waypoints& waypoints, uint64_t id);

// Sends a unit on a path of its own to the reachable place nearest to `goal`.
void RouteAlone(Context& context, Row unit, Point goal);

// Sends a unit to a place of its own region, for a trip that is made often. It
// searches the whole map only if there is no way near the straight line.
void RouteErrand(Context& context, Row unit, Point goal);

void ForgetUnusedPaths(State& state);

}  // namespace retake::rts

#endif  // SIM_SERVER_RTS_SYSTEMS_PATHS_H_
