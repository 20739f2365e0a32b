#ifndef COMMON_PICTURE_GEOMETRY_H_
#define COMMON_PICTURE_GEOMETRY_H_

#include <algorithm>
#include <cmath>

namespace retake::picture {

// A place or direction: x to the right or east, y forwards or north.
struct Vec {
  float x = 0;
  float y = 0;
};

constexpr Vec operator+(Vec a, Vec b) { return {a.x + b.x, a.y + b.y}; }
constexpr Vec operator-(Vec a, Vec b) { return {a.x - b.x, a.y - b.y}; }
constexpr Vec operator*(Vec a, float k) { return {a.x * k, a.y * k}; }
constexpr float Dot(Vec a, Vec b) { return a.x * b.x + a.y * b.y; }
inline float Length(Vec a) { return std::sqrt(Dot(a, a)); }

inline constexpr float kFullTurn = 6.2831853F;

// The direction that lies `turns` from north towards east.
inline Vec Heading(float turns) {
  return {std::sin(turns * kFullTurn), std::cos(turns * kFullTurn)};
}

constexpr float Saturate(float value) {
  return std::min(std::max(value, 0.0F), 1.0F);
}

// Eases from 0 at `from` to 1 at `to`.
constexpr float Ramp(float from, float to, float value) {
  const float t = Saturate((value - from) / (to - from));
  return t * t * (3 - 2 * t);
}

// Clamps a number from a scene, which may be anything, even NaN.
inline float Bounded(double value, float low, float high) {
  return value > low ? static_cast<float>(std::min<double>(value, high)) : low;
}

// The square of the map that a picture shows.
struct Viewport {
  // From metres to pixels, which count from the bottom left corner.
  Vec ToPixels(Vec place) const {
    return (place - south_west) * pixels_per_metre;
  }
  Vec CentreOfPixel(int column, int row) const {
    return south_west + Vec{column + 0.5F, row + 0.5F} * (1 / pixels_per_metre);
  }

  Vec south_west;
  float pixels_per_metre = 1;
};

}  // namespace retake::picture

#endif  // COMMON_PICTURE_GEOMETRY_H_
