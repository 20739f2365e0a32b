#ifndef SIM_SERVER_RTS_GEOMETRY_H_
#define SIM_SERVER_RTS_GEOMETRY_H_

#include <algorithm>
#include <cstdint>
#include <cstdlib>

#include "common/integer_math.h"
#include "common/units.h"

namespace retake::rts {

// A place or a displacement, in millimetres.
struct Point {
  int32_t x = 0;
  int32_t z = 0;

  friend bool operator==(Point, Point) = default;
  friend Point operator+(Point a, Point b) { return {a.x + b.x, a.z + b.z}; }
  friend Point operator-(Point a, Point b) { return {a.x - b.x, a.z - b.z}; }
};

inline Point PointAt(double x, double z) {
  return {Thousandths(x), Thousandths(z)};
}

inline int64_t Square(int64_t value) { return value * value; }
inline int64_t Dot(Point a, Point b) {
  return int64_t{a.x} * b.x + int64_t{a.z} * b.z;
}
inline int64_t DistanceSquared(Point a, Point b) { return Dot(a - b, a - b); }
inline int32_t Length(Point v) { return SquareRoot(Dot(v, v)); }
inline bool Within(Point a, Point b, int32_t distance) {
  return DistanceSquared(a, b) <= Square(distance);
}

// Length(v) <= length, without the root.
inline bool IsNoLonger(Point v, int32_t length) {
  return Dot(v, v) < Square(length + 1);
}

// `v` turned a quarter to the right.
inline Point RightOf(Point v) { return {v.z, -v.x}; }

inline Point Scaled(Point v, int64_t numerator, int64_t denominator) {
  return {static_cast<int32_t>(v.x * numerator / denominator),
          static_cast<int32_t>(v.z * numerator / denominator)};
}

// Many processors divide 32 bits several times faster than 64.
inline int64_t Quotient(int64_t dividend, int32_t positive_divisor) {
  const auto narrow = static_cast<int32_t>(dividend);
  return narrow == dividend ? narrow / positive_divisor
                            : dividend / positive_divisor;
}

// `v`, shortened to `length` if it is longer.
inline Point Limited(Point v, int32_t length) {
  if (Dot(v, v) <= Square(length)) return v;
  const int32_t whole = Length(v);
  return {static_cast<int32_t>(Quotient(int64_t{v.x} * length, whole)),
          static_cast<int32_t>(Quotient(int64_t{v.z} * length, whole))};
}

// The length of a vector that only gives a direction.
inline constexpr int32_t kUnitLength = 1 << 16;

Point Direction(Angle angle);
// North for a vector of no length.
Angle Heading(Point v);

// The ground that something covers: a turned rectangle or a disc.
struct Footprint {
  Point centre;
  int32_t radius = 0;
  int32_t half_width = 0;
  int32_t half_depth = 0;
  Angle angle = 0;

  bool rectangular() const { return half_width > 0; }
  // No part lies further than this from the centre.
  int32_t extent() const { return radius + half_width + half_depth; }

  // From `place` to the edge, or 0 inside.
  int32_t GapTo(Point place) const {
    if (rectangular()) return GapToRectangle(place);
    return std::max(0, Length(place - centre) - radius);
  }

  // How far `place` lies beyond a rectangle's sides, and beyond its ends.
  // `front` is Direction(angle).
  Point Beyond(Point place, Point front) const {
    const auto beyond = [&](Point axis, int32_t half) {
      const int32_t along = std::abs(Dot(place - centre, axis)) / kUnitLength;
      return std::max(0, along - half);
    };
    return {beyond(RightOf(front), half_width), beyond(front, half_depth)};
  }

 private:
  int32_t GapToRectangle(Point place) const;
};

}  // namespace retake::rts

#endif  // SIM_SERVER_RTS_GEOMETRY_H_
