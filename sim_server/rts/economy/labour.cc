#include "sim_server/rts/economy/labour.h"

#include <limits>
#include <vector>

#include "sim_server/rts/economy/construction.h"
#include "sim_server/rts/economy/gathering.h"
#include "sim_server/rts/edits/objects.h"
#include "sim_server/rts/state/unit_actions.h"
#include "sim_server/rts/systems/marching.h"
#include "sim_server/rts/systems/paths.h"

namespace retake::rts {
namespace {

// From a worker's centre to a site's edge. Blocked cells stick out from a site,
// so no unit can be sure to get closer.
constexpr int32_t kWorkingReach = 3500;
// A worker aims for less, so that a jostle does not interrupt it.
constexpr int32_t kWidestWorkingGap = 3000;
// Held up for this many ticks within reach, it works from where it is.
constexpr uint8_t kStallsBeforeSettling = 4;

std::optional<Point> WorkPlaceInSight(const CellGrid& grid, Point from,
                                      const Footprint& footprint) {
  for (const int32_t gap : {800, 1800, 2800}) {
    Point place = from;
    // One step falls short of a rectangle that is met at a slant.
    for (int step = 0; step < 2; ++step) {
      place = place + Limited(footprint.centre - place,
                              std::max(0, footprint.GapTo(place) - gap));
    }
    if (footprint.GapTo(place) <= kWidestWorkingGap &&
        grid.Clear(from, place)) {
      return place;
    }
  }
  return std::nullopt;
}

// Spreads the workers over a field, rather than along its edge.
std::optional<Point> PlaceWithin(const Context& context, Row unit,
                                 const Footprint& field, int32_t radius) {
  const Units& units = context.state.units;
  const Point offset = Scaled(Direction(static_cast<Angle>(units.id[unit])),
                              radius / 2, kUnitLength);
  const Point place = context.state.terrain.Clamp(field.centre + offset);
  if (field.GapTo(place) > 0 ||
      !context.grid().Clear(units.position[unit], place)) {
    return std::nullopt;
  }
  return place;
}

// Keeps only the load. Returns whether there is one.
bool LayOff(Labours& labours, Row row) {
  labours.site[row] = 0;
  labours.site_place[row] = {};
  labours.store[row] = 0;
  labours.effort[row] = 0;
  return labours.load[row] > 0;
}

}  // namespace

Footprint FootprintOfSite(Context& context, Row site) {
  const Sites& sites = context.state.sites;
  return context.statics.OfSite(sites.template_key[site])
      .FootprintAt(sites.position[site], sites.angle[site]);
}

std::optional<Point> WorkPlace(const Context& context, Point from,
                               const Footprint& footprint) {
  const CellGrid& grid = context.grid();
  if (const auto place = WorkPlaceInSight(grid, from, footprint)) return place;
  const Navigation& navigation = context.navigation();
  const auto region = navigation.RegionNear(from);
  const int32_t extent = footprint.extent() + kWidestWorkingGap;
  const Cell low = grid.CellAt(footprint.centre - Point{extent, extent});
  const Cell high = grid.CellAt(footprint.centre + Point{extent, extent});
  std::optional<Point> nearest;
  int64_t least = std::numeric_limits<int64_t>::max();
  for (Cell cell = low; cell.z <= high.z; ++cell.z) {
    for (cell.x = low.x; cell.x <= high.x; ++cell.x) {
      const Point place = cell.centre();
      if (DistanceSquared(from, place) < least && grid.Open(cell) &&
          footprint.GapTo(place) <= kWidestWorkingGap &&
          navigation.RegionNear(place) == region) {
        least = DistanceSquared(from, place);
        nearest = place;
      }
    }
  }
  return nearest;
}

void SwitchTask(Units& units, Row unit, Task task) {
  Rest(units, unit);
  units.task[unit] = task;
  units.goal[unit] = units.position[unit];
}

Row StartLabour(State& state, Row unit, Task task, Row site) {
  SwitchTask(state.units, unit, task);
  Labours& labours = state.labours;
  const Row row = FindOrAddRow(labours, state.units.id[unit]);
  labours.site[row] = state.sites.id[site];
  labours.site_place[row] = state.sites.position[site];
  labours.store[row] = 0;
  return row;
}

Approach ApproachSite(Context& context, Row unit, Row site) {
  Units& units = context.state.units;
  const Point position = units.position[unit];
  if (!context.grid().OpenAt(position)) return Approach::kOnTheWay;
  const bool arrived = HasArrived(units, unit);
  if (!arrived && units.gait[unit] != Gait::kHalted &&
      units.stalled[unit] < kStallsBeforeSettling) {
    return Approach::kOnTheWay;
  }
  const Footprint footprint = FootprintOfSite(context, site);
  if (footprint.GapTo(position) <= kWorkingReach) {
    SetRoute(units, unit, 0, position);
    Halt(units, unit);
    return Approach::kThere;
  }
  if (!arrived) return Approach::kOnTheWay;
  const Stats& stats =
      context.statics.OfSite(context.state.sites.template_key[site]);
  std::optional<Point> place;
  if (stats.passable)
    place = PlaceWithin(context, unit, footprint, stats.radius);
  if (!place) place = WorkPlace(context, position, footprint);
  if (!place) return Approach::kNoWay;
  RouteErrand(context, unit, *place);
  return Approach::kOnTheWay;
}

void RunLabours(Context& context) {
  State& state = context.state;
  std::vector<Row> finished;
  std::vector<EntityId> exhausted;
  for (Row row = 0; row < RowCount(state.labours); ++row) {
    const std::optional<Row> unit = context.FindUnit(state.labours.id[row]);
    const Task task = unit ? state.units.task[*unit] : Task::kIdle;
    if (!unit || !IsLabour(task)) {
      if (!LayOff(state.labours, row)) finished.push_back(row);
    } else if (task == Task::kBuild) {
      Construct(context, *unit, row);
    } else {
      Gather(context, *unit, row, exhausted);
    }
  }
  EraseRows(state.labours, finished);
  if (exhausted.empty()) return;
  RemoveObjects(state, exhausted);
  context.sites.Refresh(state, context.statics);
}

}  // namespace retake::rts
