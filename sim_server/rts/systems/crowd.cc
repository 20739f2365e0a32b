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
// How much deeper a unit presses when it has failed to step round another.
constexpr int32_t kSqueeze = 100;
// The length of a direction between neighbours. Products fit in 32 bits.
constexpr int32_t kNormalLength = 1024;
constexpr int32_t kFullPace = 1024;

// A walking unit has a neighbour within its elbow room.
struct Contact {
  Row walker;
  Point towards;
  // How much further the walker may close in, out of how much in all.
  int32_t room;
  int32_t full_room;
};

// What its neighbours do to a unit.
struct Pressure {
  Point push;
  // The most that any one neighbour takes off its stride, and where that is.
  int32_t brake = 0;
  Point towards_obstacle;
  int32_t pace = kFullPace;
};

struct Crowd {
  std::vector<Pressure> pressures;
  std::vector<Contact> contacts;
};

// A unit queues behind those going its way and those locked in melee. Anyone
// else stops it later, and so is shouldered aside.
void Meet(const Context& context, Row unit, Row other, Point towards,
          int32_t overlap, Crowd& crowd) {
  const Point stride = context.strides[unit];
  if (stride == Point{}) return;
  const bool firm = Dot(stride, context.strides[other]) > 0 ||
                    (context.engagements[other].in_reach() &&
                     context.unit_stats[other]->missile_stride == 0);
  const int32_t full_room = firm ? kElbowRoom : 3 * kElbowRoom / 2;
  const int32_t room = full_room - kElbowRoom - overlap;
  crowd.contacts.push_back({unit, towards, room, full_room});
  const int32_t approach = Dot(stride, towards) / kNormalLength;
  if (approach <= 0) return;
  const int32_t brake = approach - approach * std::max(room, 0) / full_room;
  Pressure& pressure = crowd.pressures[unit];
  const Point& before = pressure.towards_obstacle;
  if (std::tie(brake, towards.x, towards.z) >
      std::tie(pressure.brake, before.x, before.z)) {
    pressure.brake = brake;
    pressure.towards_obstacle = towards;
  }
}

void Jostle(const Context& context, const SpatialGrid::Entry& a,
            const SpatialGrid::Entry& b, Crowd& crowd) {
  // Most of a battle line stands still, close together but not overlapping.
  if (context.strides[a.row] == Point{} && context.strides[b.row] == Point{} &&
      DistanceSquared(a.position, b.position) >=
          Square(a.radius + b.radius - kToleratedOverlap)) {
    return;
  }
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
    crowd.pressures[a.row].push = crowd.pressures[a.row].push - push;
    crowd.pressures[b.row].push = crowd.pressures[b.row].push + push;
  }
  Meet(context, a.row, b.row, normal, overlap, crowd);
  Meet(context, b.row, a.row, Point{} - normal, overlap, crowd);
}

Crowd MeasureCrowd(Context& context) {
  uint32_t widest = 0;
  for (const SpatialGrid::Entry& entry : context.unit_entries) {
    widest = std::max<uint32_t>(widest, entry.radius);
  }
  context.crowd_grid.Rebuild(context.unit_entries,
                             std::bit_width(2 * widest + kElbowRoom));
  Crowd crowd;
  crowd.pressures.resize(context.unit_entries.size());
  crowd.contacts.reserve(context.unit_entries.size());
  context.crowd_grid.ForEachPair(
      [&](const SpatialGrid::Entry& a, const SpatialGrid::Entry& b) {
        if (Within(a.position, b.position, a.radius + b.radius + kElbowRoom)) {
          Jostle(context, a, b, crowd);
        }
      });
  return crowd;
}

// Turns what the worst neighbour takes off the stride into a step round it.
Point Swerve(Point stride, const Pressure& pressure) {
  if (pressure.brake == 0) return stride;
  const Point ahead =
      Scaled(pressure.towards_obstacle, pressure.brake, kNormalLength);
  const Point aside = Scaled(RightOf(ahead), 1, 2);
  return Dot(stride, aside) >= 0 ? stride - ahead + aside
                                 : stride - ahead - aside;
}

// Slows those whose step round one neighbour would run into another. Without
// this, each rank of a crowd would press the one in front closer together.
void SlowTheHemmedIn(const Context& context, Crowd& crowd) {
  for (const Contact& contact : crowd.contacts) {
    Pressure& pressure = crowd.pressures[contact.walker];
    const Point step = Swerve(context.strides[contact.walker], pressure);
    const int32_t approach = Dot(step, contact.towards) / kNormalLength;
    const int32_t allowed = context.unit_stats[contact.walker]->stride *
                            std::max(contact.room + kSqueeze, 0) /
                            (contact.full_room + kSqueeze);
    // The slack is for rounding, in a step that only grazes the neighbour.
    if (approach <= allowed + 2) continue;
    pressure.pace = std::min(pressure.pace, allowed * kFullPace / approach);
  }
}

// A blocked step slides along the obstacle.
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

}  // namespace

void MoveCrowd(Context& context) {
  Crowd crowd = MeasureCrowd(context);
  SlowTheHemmedIn(context, crowd);
  Units& units = context.state.units;
  for (Row row = 0; row < RowCount(units); ++row) {
    const Pressure& pressure = crowd.pressures[row];
    const Point stride = context.strides[row];
    const int32_t longest = context.unit_stats[row]->stride;
    if ((stride == Point{} && pressure.push == Point{}) || longest == 0) {
      continue;
    }
    const Point step =
        Scaled(Swerve(stride, pressure), pressure.pace, kFullPace);
    const Point from = units.position[row];
    units.position[row] =
        StepFrom(context, from, step + Limited(pressure.push, kLongestPush));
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
