#include "common/picture/daylight.h"

namespace retake::picture {
namespace {

constexpr float kSunShare = 0.44F;
constexpr float kNightExposure = 0.66F;

// Part of a light's hue, at a brightness of 1.
Rgb TintOf(Rgb light) {
  const Rgb paled = light + kWhite * (0.1F + Brightness(light));
  return paled * (1 / Brightness(paled));
}

}  // namespace

Daylight::Daylight(const v1::Overlay& overlay) {
  const v1::Lighting& lighting = overlay.lighting();
  const bool lit = overlay.has_lighting();
  const Rgb sun = lit ? FromColour(lighting.sun()) : kWhite;
  const Rgb ambient = lit ? FromColour(lighting.ambient()) : kWhite * 0.5F;
  const double azimuth = lit ? std::fmod(lighting.sun_azimuth(), 360) : 315;
  const double elevation = lit ? lighting.sun_elevation() : 45;

  towards_sun_ = Heading(Bounded(azimuth, -360, 360) / 360);
  shadow_length_ =
      1 / std::tan(Bounded(elevation * 0.8, 26, 44) / 360 * kFullTurn);
  const float strength =
      Brightness(ambient) + (elevation > 0 ? Brightness(sun) : 0);
  const float exposure =
      kNightExposure + (1 - kNightExposure) * Ramp(0.2F, 1.2F, strength);
  sun_ = TintOf(sun) * (exposure * kSunShare);
  ambient_ = TintOf(ambient) * (exposure * (1 - kSunShare));
}

}  // namespace retake::picture
