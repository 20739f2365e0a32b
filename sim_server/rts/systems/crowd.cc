#include "sim_server/rts/systems/crowd.h"

#include <cstdlib>
#include <limits>
#include <span>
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

// Which neighbours are close, and how they stand, is as good as random. So what
// follows computes with comparisons where it might have branched on them.

// A walking unit has a neighbour within its elbow room.
struct Contact {
  Row walker;
  Point towards;
  // How much further the walker may close in, out of how much in all.
  int32_t room;
  int32_t full_room;
};

// How much a neighbour takes off a stride, and where that neighbour is, in one
// number that is greatest for the worst of them.
class Brake {
 public:
  Brake() = default;
  Brake(int32_t amount, Point towards)
      : bits_(int64_t{amount} << 32 | (towards.x + kNormalLength) << 16 |
              (towards.z + kNormalLength)) {}

  void Worsen(Brake other) { bits_ = std::max(bits_, other.bits_); }
  // The part of the stride that is lost.
  Point loss() const {
    const Point towards = {
        static_cast<int32_t>(bits_ >> 16 & 0xffff) - kNormalLength,
        static_cast<int32_t>(bits_ & 0xffff) - kNormalLength};
    return Scaled(towards, bits_ >> 32, kNormalLength);
  }

 private:
  int64_t bits_ = 0;
};

// A unit, and what its neighbours do to it.
struct Body {
  Point stride;
  int32_t longest_stride = 0;
  bool walking = false;
  bool in_melee = false;
  Point push = {};
  Brake brake = {};
  // The stride, turned to pass the worst neighbour.
  Point step = {};
  int32_t pace = kFullPace;
};

struct Crowd {
  std::vector<Body> bodies;
  std::vector<Contact> contacts;
};

bool IsZero(Point v) { return (v.x | v.z) == 0; }
int32_t AlongNormal(Point step, Point normal) {
  return (step.x * normal.x + step.z * normal.z) / kNormalLength;
}

// A unit queues behind those going its way and those locked in melee. Anyone
// else stops it later, and so is shouldered aside.
Contact ContactWith(const Body& other, bool same_way, Row walker, Point towards,
                    int32_t overlap) {
  const int32_t slack = int32_t{!same_way && !other.in_melee} * kElbowRoom / 2;
  return {walker, towards, slack - overlap, kElbowRoom + slack};
}

// For two units in one place.
Point WayApart(const Units& units, Row a, Row b) {
  return Scaled(Direction(static_cast<Angle>(units.id[a] + units.id[b])),
                a < b ? kNormalLength : -kNormalLength, kUnitLength);
}

void KeepNeighbours(std::span<const SpatialGrid::Entry> entries,
                    std::span<const Body> bodies, SpatialGrid::Pairs& pairs) {
  pairs.KeepIf([entries](uint32_t first, uint32_t second) {
    const SpatialGrid::Entry& a = entries[first];
    const SpatialGrid::Entry& b = entries[second];
    return Within(a.position, b.position, a.radius + b.radius + kElbowRoom);
  });
  // Most of a battle line stands still, close together but not overlapping.
  pairs.KeepIf([entries, bodies](uint32_t first, uint32_t second) {
    const SpatialGrid::Entry& a = entries[first];
    const SpatialGrid::Entry& b = entries[second];
    const bool overlap = DistanceSquared(a.position, b.position) <
                         Square(a.radius + b.radius - kToleratedOverlap);
    return int{overlap} + int{bodies[a.row].walking} +
               int{bodies[b.row].walking} >
           0;
  });
}

void Jostle(const Context& context, const SpatialGrid::Pairs& pairs,
            Crowd& crowd) {
  const std::span entries = context.crowd_grid.entries();
  const std::span bodies = crowd.bodies;
  size_t kept = crowd.contacts.size();
  crowd.contacts.resize(kept + 2 * pairs.size);
  const std::span contacts = crowd.contacts;
  for (size_t i = 0; i < pairs.size; ++i) {
    const SpatialGrid::Entry& a = entries[pairs.first[i]];
    const SpatialGrid::Entry& b = entries[pairs.second[i]];
    const Point apart = b.position - a.position;
    const int32_t distance = Length(apart);
    const Point normal = distance > 0
                             ? Point{apart.x * kNormalLength / distance,
                                     apart.z * kNormalLength / distance}
                             : WayApart(context.state.units, a.row, b.row);
    const int32_t overlap = a.radius + b.radius - distance;
    // Under half each, or a unit between several would overshoot.
    const Point push =
        Scaled(normal, int32_t{overlap > kToleratedOverlap} * overlap * 3,
               kNormalLength * 8);
    Body& first = bodies[a.row];
    Body& second = bodies[b.row];
    first.push = first.push - push;
    second.push = second.push + push;
    const bool same_way = Dot(first.stride, second.stride) > 0;
    contacts[kept] = ContactWith(second, same_way, a.row, normal, overlap);
    kept += size_t{first.walking};
    contacts[kept] =
        ContactWith(first, same_way, b.row, Point{} - normal, overlap);
    kept += size_t{second.walking};
  }
  crowd.contacts.resize(kept);
}

Crowd MeasureCrowd(Context& context) {
  Crowd crowd;
  crowd.bodies.resize(context.unit_entries.size());
  crowd.contacts.reserve(2 * context.unit_entries.size());
  uint32_t widest = 0;
  for (const SpatialGrid::Entry& entry : context.unit_entries) {
    widest = std::max<uint32_t>(widest, entry.radius);
    const Stats& stats = *context.unit_stats[entry.row];
    const bool in_reach = context.engagements[entry.row].in_reach();
    const bool hand_to_hand = stats.missile_stride == 0;
    Body& body = crowd.bodies[entry.row];
    body.stride = context.strides[entry.row];
    body.longest_stride = stats.stride;
    body.walking = !IsZero(context.strides[entry.row]);
    body.in_melee = in_reach && hand_to_hand;
  }
  context.crowd_grid.Rebuild(context.unit_entries, 2 * widest + kElbowRoom);
  context.crowd_grid.ForEachBatchOfPairs([&](SpatialGrid::Pairs& pairs) {
    KeepNeighbours(context.crowd_grid.entries(), crowd.bodies, pairs);
    Jostle(context, pairs, crowd);
  });
  return crowd;
}

// Turns what the worst neighbour takes off each stride into a step round it.
void Swerve(Crowd& crowd) {
  for (const Contact& contact : crowd.contacts) {
    Body& body = crowd.bodies[contact.walker];
    const int32_t approach =
        std::max(0, AlongNormal(body.stride, contact.towards));
    const int32_t left =
        approach * std::max(contact.room, 0) / contact.full_room;
    body.brake.Worsen({approach - left, contact.towards});
  }
  for (Body& body : crowd.bodies) {
    const Point ahead = body.brake.loss();
    const Point aside = Scaled(RightOf(ahead), 1, 2);
    const int32_t side = 1 - 2 * int32_t{Dot(body.stride, aside) < 0};
    body.step = body.stride - ahead + Scaled(aside, side, 1);
  }
}

// Slows those whose step round one neighbour would run into another. Without
// this, each rank of a crowd would press the one in front closer together.
void SlowTheHemmedIn(Crowd& crowd) {
  for (const Contact& contact : crowd.contacts) {
    Body& body = crowd.bodies[contact.walker];
    const int32_t approach = AlongNormal(body.step, contact.towards);
    const int32_t allowed = body.longest_stride *
                            std::max(contact.room + kSqueeze, 0) /
                            (contact.full_room + kSqueeze);
    // The slack is for rounding, in a step that only grazes the neighbour.
    const int32_t spared = int32_t{approach <= allowed + 2} * kFullPace;
    body.pace = std::min(body.pace,
                         spared + allowed * kFullPace / std::max(approach, 1));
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

void MoveBody(Context& context, Row row, const Body& body) {
  Units& units = context.state.units;
  const Point from = units.position[row];
  const Point to = StepFrom(context, from,
                            Scaled(body.step, body.pace, kFullPace) +
                                Limited(body.push, kLongestPush));
  units.position[row] = to;
  if (!body.walking) return;
  units.angle[row] = Heading(body.stride);
  const bool marching =
      units.gait[row] == Gait::kMarch || units.gait[row] == Gait::kDetour;
  const bool held_up =
      2 * Dot(to - from, body.stride) < Dot(body.stride, body.stride);
  units.stalled[row] =
      std::min<int>(units.stalled[row] + (int{marching} & int{held_up}),
                    std::numeric_limits<uint8_t>::max());
}

}  // namespace

void MoveCrowd(Context& context) {
  Crowd crowd = MeasureCrowd(context);
  Swerve(crowd);
  SlowTheHemmedIn(crowd);
  for (Row row = 0; row < crowd.bodies.size(); ++row) {
    const Body& body = crowd.bodies[row];
    if ((body.walking || !IsZero(body.push)) && body.longest_stride > 0) {
      MoveBody(context, row, body);
    }
  }
}

}  // namespace retake::rts
