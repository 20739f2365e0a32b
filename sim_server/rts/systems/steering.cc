#include "sim_server/rts/systems/steering.h"

#include <optional>

#include "sim_server/rts/state/unit_actions.h"
#include "sim_server/rts/systems/marching.h"
#include "sim_server/rts/systems/paths.h"

namespace retake::rts {
namespace {

// Further than this beyond its reach, an ordered attacker follows a path.
constexpr int32_t kChaseDistance = 30'000;
constexpr Tick kTicksBetweenFailedChases = 30;

void Escape(Context& context, Row unit) {
  Units& units = context.state.units;
  if (!Reconsiders(context.state, unit)) {
    if (units.gait[unit] != Gait::kEscape) Halt(units, unit);
    return;
  }
  const auto exit = context.navigation().NearestOpen(units.position[unit]);
  if (!exit) return Halt(units, unit);
  Steer(units, unit, Gait::kEscape, *exit);
}

// Returns false if there is no way to the target nearby.
bool Chase(Context& context, Row unit) {
  Units& units = context.state.units;
  const Engagement& engagement = context.engagements[unit];
  const CellGrid& grid = context.grid();
  const Point position = units.position[unit];
  const Point steer = units.steer[unit];
  const bool flanking = units.gait[unit] == Gait::kFlank && position != steer;
  if (!Reconsiders(context.state, unit) &&
      (flanking || units.gait[unit] == Gait::kCharge)) {
    return true;
  }
  const Point approach =
      Limited(engagement.target.centre - position,
              engagement.gap - engagement.reach + kCellMm / 4);
  if (grid.Clear(position, position + approach)) {
    Steer(units, unit, Gait::kCharge, {});
    return true;
  }
  if (flanking && !Within(position, steer, kNearCorner) &&
      grid.Clear(position, steer)) {
    return true;
  }
  const auto corner = context.pathfinder.FirstCornerNearby(
      grid, position, engagement.target.centre, [&](Point place) {
        return engagement.target.GapTo(place) <= engagement.reach;
      });
  if (corner) {
    Steer(units, unit, Gait::kFlank, *corner);
  } else {
    units.chase_at[unit] = context.state.tick + kTicksBetweenFailedChases;
  }
  return corner.has_value();
}

// An ordered attack goes any distance, and ends only if there is no way.
void Hunt(Context& context, Row unit) {
  Units& units = context.state.units;
  const Engagement& engagement = context.engagements[unit];
  const Point position = units.position[unit];
  if (engagement.gap - engagement.reach <= kChaseDistance &&
      context.state.tick >= units.chase_at[unit] && Chase(context, unit)) {
    return SetRoute(units, unit, 0, position);
  }
  if (March(context, unit)) return;
  RouteAlone(context, unit, engagement.target.centre);
  if (Within(position, units.goal[unit], kCellMm)) Rest(units, unit);
}

void ChooseGait(Context& context, Row unit) {
  Units& units = context.state.units;
  if (!context.grid().OpenAt(units.position[unit])) {
    return Escape(context, unit);
  }
  if (context.engagements[unit].in_reach()) return Halt(units, unit);
  if (units.task[unit] == Task::kAttack) return Hunt(context, unit);
  if (units.target[unit] != 0) {
    if (Chase(context, unit)) return;
    units.target[unit] = 0;
  }
  if (units.task[unit] == Task::kIdle) return Halt(units, unit);
  if (March(context, unit)) return;
  if (IsLabour(units.task[unit])) return Halt(units, unit);
  Rest(units, unit);
}

Point StrideOf(const Context& context, Row unit) {
  const Units& units = context.state.units;
  const Stats& stats = *context.unit_stats[unit];
  if (units.gait[unit] == Gait::kHalted) return {};
  if (units.gait[unit] != Gait::kCharge) {
    return Limited(units.steer[unit] - units.position[unit], stats.stride);
  }
  const Engagement& engagement = context.engagements[unit];
  return Limited(engagement.target.centre - units.position[unit],
                 std::clamp(engagement.gap - stats.radius, 0, stats.stride));
}

}  // namespace

void SteerUnits(Context& context) {
  const Row count = RowCount(context.state.units);
  context.strides.assign(count, {});
  for (Row unit = 0; unit < count; ++unit) {
    if (context.unit_stats[unit]->stride == 0) continue;
    ChooseGait(context, unit);
    context.strides[unit] = StrideOf(context, unit);
  }
}

}  // namespace retake::rts
