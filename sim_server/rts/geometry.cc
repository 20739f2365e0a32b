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
  const int32_t east = std::abs(v.x);
  const int32_t north = std::abs(v.z);
  // A parabola through the first octant's arc tangent, within 0.3 degrees.
  const int64_t ratio = Quotient(int64_t{std::min(east, north)} << 15,
                                 std::max({east, north, 1}));
  int32_t angle =
      ratio * (kEighthTurn + (2'847 * ((1 << 15) - ratio) >> 15)) >> 15;
  // Products, because no processor can predict the octant.
  angle += int32_t{east > north} * (kQuarterTurn - 2 * angle);
  angle += int32_t{v.z < 0} * (kHalfTurn - 2 * angle);
  return static_cast<Angle>(angle - int32_t{v.x < 0} * 2 * angle);
}

int32_t Footprint::GapToRectangle(Point place) const {
  return Length(Beyond(place, Direction(angle)));
}

}  // namespace retake::rts
