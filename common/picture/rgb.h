#ifndef COMMON_PICTURE_RGB_H_
#define COMMON_PICTURE_RGB_H_

#include <cstdint>

#include "retake/v1/scenario.pb.h"

namespace retake::picture {

// A colour in sRGB, or a light that multiplies one. White is 1.
struct Rgb {
  float r = 0;
  float g = 0;
  float b = 0;
};

constexpr Rgb operator+(Rgb a, Rgb b) {
  return {a.r + b.r, a.g + b.g, a.b + b.b};
}
constexpr Rgb operator*(Rgb a, Rgb b) {
  return {a.r * b.r, a.g * b.g, a.b * b.b};
}
constexpr Rgb operator*(Rgb a, float k) { return {a.r * k, a.g * k, a.b * k}; }

constexpr Rgb Mix(Rgb a, Rgb b, float share_of_b) {
  return a * (1 - share_of_b) + b * share_of_b;
}

constexpr float Brightness(Rgb a) {
  return 0.3F * a.r + 0.59F * a.g + 0.11F * a.b;
}

constexpr Rgb FromBytes(uint32_t r, uint32_t g, uint32_t b) {
  const auto channel = [](uint32_t value) {
    return value < 255 ? static_cast<float>(value) / 255 : 1;
  };
  return {channel(r), channel(g), channel(b)};
}

constexpr Rgb FromHex(uint32_t rgb) {
  return FromBytes(rgb >> 16, (rgb >> 8) & 0xff, rgb & 0xff);
}

inline Rgb FromColour(const v1::Colour& colour) {
  return FromBytes(colour.r(), colour.g(), colour.b());
}

inline constexpr Rgb kWhite = {1, 1, 1};
inline constexpr Rgb kOutline = FromHex(0x14161c);

}  // namespace retake::picture

#endif  // COMMON_PICTURE_RGB_H_
