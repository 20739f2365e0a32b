#include "sim_server/rts/geometry.h"

#include <cstdlib>

namespace retake::rts {
namespace {

constexpr int32_t kEighthTurn = 1 << 13;
constexpr int32_t kQuarterTurn = 1 << 14;
constexpr int32_t kHalfTurn = 1 << 15;

// An odd polynomial, exact at the quarter turns and within 0.03% between them.
int32_t Sine(Angle angle) {
  const int32_t in_half = angle % kHalfTurn;
  const int64_t t = std::min(in_half, kHalfTurn - in_half) * 4;
  const int64_t t2 = t * t >> 16;
  const int64_t sine =
      t * (102'921 - (t2 * (42'083 - (t2 * 4'698 >> 16)) >> 16)) >> 16;
  return angle < kHalfTurn ? sine : -sine;
}

}  // namespace

Point Direction(Angle angle) {
  return {Sine(angle), Sine(static_cast<Angle>(angle + kQuarterTurn))};
}

Angle Heading(Point v) {
  const int64_t east = std::abs(v.x);
  const int64_t north = std::abs(v.z);
  if (east == 0 && north == 0) return 0;
  // A parabola through the first octant's arc tangent, within 0.3 degrees.
  const int64_t ratio = (std::min(east, north) << 15) / std::max(east, north);
  int32_t angle =
      ratio * (kEighthTurn + (2'847 * ((1 << 15) - ratio) >> 15)) >> 15;
  if (east > north) angle = kQuarterTurn - angle;
  if (v.z < 0) angle = kHalfTurn - angle;
  return static_cast<Angle>(v.x < 0 ? -angle : angle);
}

int32_t Footprint::GapToRectangle(Point place) const {
  const Point front = Direction(angle);
  const auto beyond = [&](Point axis, int32_t half) {
    const int32_t along = std::abs(Dot(place - centre, axis)) / kUnitLength;
    return std::max(0, along - half);
  };
  return Length(
      {beyond(RightOf(front), half_width), beyond(front, half_depth)});
}

}  // namespace retake::rts
