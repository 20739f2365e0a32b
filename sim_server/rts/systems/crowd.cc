#include "sim_server/rts/systems/crowd.h"

#include <bit>
#include <cstdlib>
#include <limits>
#include <tuple>
#include <vector>

namespace retake::rts {
namespace {

// Smaller overlaps are left alone, so that a crowd comes to rest.
constexpr int32_t kToleratedOverlap = 30;
constexpr int32_t kLongestPush = 400;
// The length of a direction between neighbours. Products fit in 32 bits.
constexpr int32_t kNormalLength = 1024;

// What its neighbours do to a unit.
struct Pressure {
  Point push;
  // The most that any one neighbour takes off its stride, and where that is.
  int32_t brake = 0;
  Point towards_obstacle;
};

// Ends are pinned to the map, and a blocked step slides along the obstacle.
Point StepFrom(const Context& context, Point from, Point step) {
  const CellGrid& grid = context.grid();
  const Point to = context.state.terrain.Clamp(from + step);
  const Cell cell = grid.CellAt(from);
  if (grid.CellAt(to) == cell || !grid.Open(cell) || grid.Clear(from, to)) {
    return to;
  }
  Point first = {to.x, from.z};
  Point second = {from.x, to.z};
  if (std::abs(step.z) > std::abs(step.x)) std::swap(first, second);
  if (grid.Clear(from, first)) return first;
  return grid.Clear(from, second) ? second : from;
}

// A unit queues behind those going its way and those locked in melee. Anyone
// else only slows it, and is shouldered aside.
void GiveWay(const Context& context, Row unit, Row other, Point towards,
             int32_t closeness, Pressure& pressure) {
  const Point stride = context.strides[unit];
  const int32_t approach = Dot(stride, towards) / kNormalLength;
  if (approach <= 0) return;
  const bool firm = Dot(stride, context.strides[other]) > 0 ||
                    (context.engagements[other].in_reach() &&
                     context.unit_stats[other]->missile_stride == 0);
  const int32_t brake = approach * closeness / kElbowRoom >> (firm ? 0 : 1);
  const Point& before = pressure.towards_obstacle;
  if (std::tie(brake, towards.x, towards.z) >
      std::tie(pressure.brake, before.x, before.z)) {
    pressure.brake = brake;
    pressure.towards_obstacle = towards;
  }
}

void Jostle(const Context& context, const SpatialGrid::Entry& a,
            const SpatialGrid::Entry& b, std::vector<Pressure>& pressures) {
  const Point apart = b.position - a.position;
  const int32_t distance = Length(apart);
  Point normal;
  if (distance > 0) {
    normal = {apart.x * kNormalLength / distance,
              apart.z * kNormalLength / distance};
  } else {
    const std::vector<EntityId>& ids = context.state.units.id;
    normal =
        Scaled(Direction(static_cast<Angle>(ids[a.row] + ids[b.row])),
               a.row < b.row ? kNormalLength : -kNormalLength, kUnitLength);
  }
  const int32_t overlap = a.radius + b.radius - distance;
  if (overlap > kToleratedOverlap) {
    // Under half each, or a unit between several would overshoot.
    const Point push = Scaled(normal, overlap * 3, kNormalLength * 8);
    pressures[a.row].push = pressures[a.row].push - push;
    pressures[b.row].push = pressures[b.row].push + push;
  }
  const int32_t closeness = std::min(overlap + kElbowRoom, kElbowRoom);
  GiveWay(context, a.row, b.row, normal, closeness, pressures[a.row]);
  GiveWay(context, b.row, a.row, Point{} - normal, closeness, pressures[b.row]);
}

std::vector<Pressure> MeasurePressures(Context& context) {
  uint32_t widest = 0;
  for (const SpatialGrid::Entry& entry : context.unit_entries) {
    widest = std::max<uint32_t>(widest, entry.radius);
  }
  context.crowd_grid.Rebuild(context.unit_entries,
                             std::bit_width(2 * widest + kElbowRoom));
  std::vector<Pressure> pressures(context.unit_entries.size());
  context.crowd_grid.ForEachPair(
      [&](const SpatialGrid::Entry& a, const SpatialGrid::Entry& b) {
        if (Within(a.position, b.position, a.radius + b.radius + kElbowRoom)) {
          Jostle(context, a, b, pressures);
        }
      });
  return pressures;
}

// Turns what a neighbour takes off the stride into a step round it.
Point Swerve(Point stride, const Pressure& pressure) {
  const Point ahead =
      Scaled(pressure.towards_obstacle, pressure.brake, kNormalLength);
  const Point aside = Scaled(RightOf(ahead), 1, 2);
  return Dot(stride, aside) >= 0 ? stride - ahead + aside
                                 : stride - ahead - aside;
}

}  // namespace

void MoveCrowd(Context& context) {
  const std::vector<Pressure> pressures = MeasurePressures(context);
  Units& units = context.state.units;
  for (Row row = 0; row < RowCount(units); ++row) {
    const Pressure& pressure = pressures[row];
    const Point stride = context.strides[row];
    const int32_t longest = context.unit_stats[row]->stride;
    if ((stride == Point{} && pressure.push == Point{}) || longest == 0) {
      continue;
    }
    Point step = stride;
    if (pressure.brake > 0) step = Limited(Swerve(stride, pressure), longest);
    step = step + Limited(pressure.push, kLongestPush);
    const Point from = units.position[row];
    units.position[row] = StepFrom(context, from, step);
    if (stride == Point{}) continue;
    units.angle[row] = Heading(stride);
    const bool marching =
        units.gait[row] == Gait::kMarch || units.gait[row] == Gait::kDetour;
    if (marching && units.stalled[row] < std::numeric_limits<uint8_t>::max() &&
        2 * Dot(units.position[row] - from, stride) < Dot(stride, stride)) {
      ++units.stalled[row];
    }
  }
}

}  // namespace retake::rts
