#include "sim_server/rts/systems/paths.h"

#include <vector>

#include "absl/container/flat_hash_set.h"
#include "common/hash.h"
#include "sim_server/rts/state/unit_actions.h"

namespace retake::rts {
namespace {

// The low bits of a waypoint's id count along its path, from 1.
constexpr int kOrdinalBits = 24;
// Short legs keep a formation together, and checks of the way ahead cheap.
constexpr int32_t kLongestLeg = 24'000;
constexpr Tick kTicksBetweenSweeps = 32;

uint64_t PathOf(uint64_t waypoint) { return waypoint >> kOrdinalBits; }

std::vector<Point> SplitLongLegs(Point from,
                                 const std::vector<Point>& corners) {
  std::vector<Point> places;
  for (const Point corner : corners) {
    const int32_t parts = Length(corner - from) / kLongestLeg + 1;
    for (int32_t part = 1; part <= parts; ++part) {
      places.push_back(from + Scaled(corner - from, part, parts));
    }
    from = corner;
  }
  return places;
}

uint64_t StorePath(State& state, Point from,
                   const std::vector<Point>& corners) {
  const std::vector<Point> places = SplitLongLegs(from, corners);
  if (places.size() < 2) return 0;
  const uint64_t first = (HashArray<Point>(places) << kOrdinalBits) + 1;
  Waypoints path;
  path.position = places;
  for (size_t i = 0; i < places.size(); ++i) path.id.push_back(first + i);
  InsertRows(state.waypoints, path);
  return first;
}

void SetOff(State& state, Row unit, uint64_t waypoint, Point goal) {
  SetRoute(state.units, unit, waypoint, goal);
  const auto leg = FindLeg(state.waypoints, waypoint);
  Steer(state.units, unit, Gait::kMarch, leg ? leg->waypoint : goal);
}

}  // namespace

uint64_t PlanPath(Context& context, Point from, Point to) {
  return StorePath(context.state, from,
                   context.pathfinder.Find(context.grid(), from, to));
}

std::optional<Leg> FindLeg(const Waypoints& waypoints, uint64_t id) {
  const std::optional<Row> row = FindRow(waypoints, id);
  if (!row) return std::nullopt;
  const Row end = LowerBound(waypoints, id | ((1 << kOrdinalBits) - 1));
  if (*row + 1 >= end) return std::nullopt;
  return Leg{waypoints.position[*row], waypoints.position[*row + 1],
             *row + 2 < end ? waypoints.id[*row + 1] : 0,
             waypoints.position[end - 1]};
}

void RouteAlone(Context& context, Row unit, Point goal) {
  const Point from = context.state.units.position[unit];
  const auto region = context.navigation().RegionNear(from);
  goal = region ? context.navigation().NearestIn(*region, goal) : from;
  SetOff(context.state, unit, PlanPath(context, from, goal), goal);
}

void RouteErrand(Context& context, Row unit, Point goal) {
  State& state = context.state;
  const Point from = state.units.position[unit];
  if (context.grid().Clear(from, goal)) return SetOff(state, unit, 0, goal);
  const std::vector<Point> corners =
      context.pathfinder.FindNearby(context.grid(), from, goal);
  if (corners.empty()) return RouteAlone(context, unit, goal);
  SetOff(state, unit, StorePath(state, from, corners), goal);
}

void ForgetUnusedPaths(State& state) {
  Waypoints& waypoints = state.waypoints;
  if (state.tick % kTicksBetweenSweeps != 0 || waypoints.id.empty()) return;
  absl::flat_hash_set<uint64_t> used;
  for (const uint64_t waypoint : state.units.waypoint) {
    if (waypoint != 0) used.insert(PathOf(waypoint));
  }
  std::vector<Row> unused;
  for (Row row = 0; row < RowCount(waypoints); ++row) {
    if (!used.contains(PathOf(waypoints.id[row]))) unused.push_back(row);
  }
  EraseRows(waypoints, unused);
}

}  // namespace retake::rts
