#include "editor_client/zero_ad/export/environment_writer.h"

#include <algorithm>
#include <cmath>

#include "editor_client/zero_ad/angles.h"
#include "editor_client/zero_ad/export/comparing.h"
#include "editor_client/zero_ad/export/xml_writing.h"

namespace retake::zero_ad {
namespace {

// 0 A.D.'s light rises by at most 1 for each 2 along the ground.
constexpr double kLowestSunDegrees = -26.5;

pugi::xml_node EnvironmentPart(const Draft& draft, const char* name) {
  return ChildOrNew(ChildOrNew(draft.root(), "Environment"), name);
}

void WriteLight(const v1::Colour& colour, pugi::xml_node node) {
  const auto share = [](uint32_t channel) {
    return Decimal(RoundTo(std::min(channel / 255.0, 1.0), 1e6));
  };
  SetAttribute(node, "r", share(colour.r()));
  SetAttribute(node, "g", share(colour.g()));
  SetAttribute(node, "b", share(colour.b()));
}

// The inverse of the import's SunElevation.
double SunAngleFor(double elevation, Warnings& warnings) {
  if (elevation < kLowestSunDegrees) {
    warnings.Add("Suns further below the horizon than 0 A.D. allows, raised",
                 "lighting.sun_elevation");
  }
  const double radians =
      std::clamp(elevation, kLowestSunDegrees, 90.0) * std::numbers::pi / 180;
  const double fall =
      std::sin(radians) / (std::sin(radians) + std::cos(radians));
  return RoundTo(std::asin(fall), 1e6);
}

void WriteLighting(Draft& draft) {
  if (!draft.scenario.has_lighting()) return;
  const v1::Lighting& now = draft.scenario.lighting();
  const v1::Lighting& before = draft.unedited.lighting();
  if (Differ(now.sun(), before.sun())) {
    WriteLight(now.sun(), EnvironmentPart(draft, "SunColor"));
  }
  if (Differ(now.ambient(), before.ambient())) {
    WriteLight(now.ambient(), EnvironmentPart(draft, "AmbientColor"));
  }
  if (now.sun_elevation() != before.sun_elevation()) {
    SetAttribute(EnvironmentPart(draft, "SunElevation"), "angle",
                 Decimal(SunAngleFor(now.sun_elevation(), draft.warnings)));
  }
  if (now.sun_azimuth() != before.sun_azimuth()) {
    const double rotation = std::remainder(now.sun_azimuth() - 180, 360);
    SetAttribute(EnvironmentPart(draft, "SunRotation"), "angle",
                 Decimal(RadiansFromDegrees(rotation)));
  }
}

}  // namespace

void WriteEnvironment(Draft& draft, int shift) {
  WriteLighting(draft);
  const double water = draft.scenario.terrain().water_level() + shift;
  if (water != draft.unedited.terrain().water_level()) {
    pugi::xml_node height = ChildOrNew(
        ChildOrNew(EnvironmentPart(draft, "Water"), "WaterBody"), "Height");
    height.remove_children();
    height.text() = Decimal(RoundTo(water, 1e5)).c_str();
  }
  RaisePoint(draft.root().child("Camera").child("Position"), shift);
}

}  // namespace retake::zero_ad
