#ifndef EDITOR_CLIENT_ZERO_AD_ANGLES_H_
#define EDITOR_CLIENT_ZERO_AD_ANGLES_H_

#include <cmath>
#include <numbers>

namespace retake::zero_ad {

// Keeps scenario files free of long fractions, and of -0.
inline double RoundTo(double value, double steps_per_unit) {
  return std::round(value * steps_per_unit) / steps_per_unit + 0.0;
}

// Less than a turn either way. Four decimals of a degree are finer than the
// five of a radian that 0 A.D. writes.
inline double DegreesFromRadians(double radians) {
  const double turned = std::fmod(radians, 2 * std::numbers::pi);
  return RoundTo(turned * 180 / std::numbers::pi, 1e4);
}

inline double RadiansFromDegrees(double degrees) {
  return RoundTo(degrees * std::numbers::pi / 180, 1e5);
}

}  // namespace retake::zero_ad

#endif  // EDITOR_CLIENT_ZERO_AD_ANGLES_H_
