#include "common/transform.h"

#include <cmath>
#include <numbers>

namespace retake {
namespace {

// Taylor's series, which needs few terms within half a turn.
double SineOfDegrees(double degrees) {
  const double x = std::remainder(degrees, 360) * std::numbers::pi / 180;
  double term = x;
  double sum = x;
  for (int power = 3; power <= 27; power += 2) {
    term *= -x * x / (power * (power - 1));
    sum += term;
  }
  return sum;
}

double Rounded(double value, double steps_per_unit) {
  return std::round(value * steps_per_unit) / steps_per_unit;
}

Transform Turned(double x, double z, double degrees) {
  const double sine = SineOfDegrees(degrees);
  const double cosine = SineOfDegrees(degrees + 90);
  return {x * cosine + z * sine, z * cosine - x * sine};
}

}  // namespace

Transform ToWorld(const Transform& parent, const Transform& local) {
  const Transform offset = Turned(local.x, local.z, parent.angle);
  return {Rounded(parent.x + offset.x, 1e3), Rounded(parent.z + offset.z, 1e3),
          Rounded(std::fmod(parent.angle + local.angle, 360), 1e6)};
}

Transform ToLocal(const Transform& parent, const Transform& world) {
  const Transform offset =
      Turned(world.x - parent.x, world.z - parent.z, -parent.angle);
  return {Rounded(offset.x, 1e4), Rounded(offset.z, 1e4),
          Rounded(std::fmod(world.angle - parent.angle, 360), 1e6)};
}

}  // namespace retake
