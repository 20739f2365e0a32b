#include "sim_server/rts/systems/marching.h"

#include <optional>

#include "sim_server/rts/state/unit_actions.h"
#include "sim_server/rts/systems/paths.h"

namespace retake::rts {
namespace {

constexpr int32_t kNearWaypoint = 6000;
// A unit counts as being at a place within the first distance, plus the second
// for each tick that it has been held up. So a crowd always comes to rest.
constexpr int32_t kArrivalDistance = 50;
constexpr int32_t kArrivalDistancePerStall = 50;
constexpr uint8_t kStallsUntilStuck = 200;

bool IsAt(const Units& units, Row unit, Point place) {
  return Within(
      units.position[unit], place,
      kArrivalDistance + units.stalled[unit] * kArrivalDistancePerStall);
}

bool HasPassed(const Context& context, Row unit, const Leg& leg) {
  const Units& units = context.state.units;
  const Point position = units.position[unit];
  if (!context.grid().OpenAt(leg.waypoint)) return true;
  if (Within(position, leg.waypoint, kCellMm / 2)) return true;
  const bool near = Within(position, leg.waypoint, kNearWaypoint) ||
                    (units.gait[unit] == Gait::kMarch &&
                     Within(position, units.steer[unit], kNearWaypoint)) ||
                    DistanceSquared(position, leg.next) <
                        DistanceSquared(leg.waypoint, leg.next);
  return near && context.grid().Clear(position, leg.next);
}

// Moves on past the waypoints that the unit no longer needs.
std::optional<Leg> CurrentLeg(Context& context, Row unit) {
  Units& units = context.state.units;
  while (units.waypoint[unit] != 0) {
    const auto leg = FindLeg(context.state.waypoints, units.waypoint[unit]);
    if (leg && !HasPassed(context, unit, *leg)) return leg;
    SetRoute(units, unit, leg ? leg->next_id : 0, units.goal[unit]);
    Halt(units, unit);
  }
  return std::nullopt;
}

// The unit's place in the formation as it passes the waypoint, or half-way to
// it, if there is room.
std::optional<Point> PlaceBeside(const Context& context, Row unit,
                                 const Leg& leg) {
  const Units& units = context.state.units;
  const CellGrid& grid = context.grid();
  const Point offset = units.goal[unit] - leg.path_end;
  for (const int share : {1, 2}) {
    const Point place =
        context.state.terrain.Clamp(leg.waypoint + Scaled(offset, 1, share));
    if (grid.Clear(place, leg.waypoint) && grid.Clear(place, leg.next) &&
        grid.Clear(units.position[unit], place)) {
      return place;
    }
  }
  return std::nullopt;
}

void HeadFor(Context& context, Row unit, Point place) {
  Units& units = context.state.units;
  const CellGrid& grid = context.grid();
  const Point position = units.position[unit];
  if (grid.Clear(position, place)) {
    return Steer(units, unit, Gait::kMarch, place);
  }
  if (grid.OpenAt(place)) {
    if (const auto corner = context.pathfinder.FirstCornerNearby(
            grid, position, place, [](Point) { return false; })) {
      return Steer(units, unit, Gait::kDetour, *corner);
    }
  }
  RouteAlone(context, unit, units.goal[unit]);
}

void PlanMarch(Context& context, Row unit) {
  Units& units = context.state.units;
  if (units.stalled[unit] >= kStallsUntilStuck) {
    return RouteAlone(context, unit, units.goal[unit]);
  }
  const std::optional<Leg> leg = CurrentLeg(context, unit);
  const Point position = units.position[unit];
  const Point steer = units.steer[unit];
  const Gait gait = units.gait[unit];
  const bool under_way =
      (gait == Gait::kMarch && !Within(position, steer, kArrivalDistance)) ||
      (gait == Gait::kDetour && !Within(position, steer, kNearCorner));
  if (under_way && context.grid().Clear(position, steer)) return;
  // A unit whose place beside this waypoint has failed it goes to the waypoint.
  if (leg && gait != Gait::kMarch) {
    if (const std::optional<Point> place = PlaceBeside(context, unit, *leg)) {
      return Steer(units, unit, Gait::kMarch, *place);
    }
  }
  HeadFor(context, unit, leg ? leg->waypoint : units.goal[unit]);
}

}  // namespace

bool HasArrived(const Units& units, Row unit) {
  return units.waypoint[unit] == 0 && IsAt(units, unit, units.goal[unit]);
}

bool March(Context& context, Row unit) {
  const Units& units = context.state.units;
  if (HasArrived(units, unit)) return false;
  const Gait gait = units.gait[unit];
  if ((gait != Gait::kMarch && gait != Gait::kDetour) ||
      Reconsiders(context.state, unit) ||
      Within(units.position[unit], units.steer[unit], kArrivalDistance)) {
    PlanMarch(context, unit);
  }
  return true;
}

}  // namespace retake::rts
