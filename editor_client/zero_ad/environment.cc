#include "editor_client/zero_ad/environment.h"

#include <algorithm>
#include <cmath>

#include "common/limits.h"
#include "common/status.h"
#include "common/units.h"
#include "editor_client/zero_ad/angles.h"

namespace retake::zero_ad {
namespace {

constexpr std::string_view kLooksOnly =
    "Visual settings that are only kept for export";

// A light may be brighter than white. Dimming it as a whole keeps its hue.
absl::Status ReadLight(const XmlFile& map, pugi::xml_node node,
                       v1::Colour& colour) {
  ASSIGN_OR_RETURN(const double r, map.Number(node, "r"));
  ASSIGN_OR_RETURN(const double g, map.Number(node, "g"));
  ASSIGN_OR_RETURN(const double b, map.Number(node, "b"));
  const double brightest = std::max({1.0, r, g, b});
  const auto channel = [&](double value) {
    return std::lround(std::max(value, 0.0) / brightest * 255);
  };
  colour.set_r(channel(r));
  colour.set_g(channel(g));
  colour.set_b(channel(b));
  return absl::OkStatus();
}

// 0 A.D.'s light falls by sin(angle) for each 1 - sin(angle) that it travels
// along the ground, so its sun does not stand at the stated angle.
double SunElevation(double angle) {
  const double fall = std::sin(angle);
  return RoundTo(DegreesFromRadians(std::atan2(fall, 1 - fall)), 100);
}

// The rotation is the direction in which the light travels.
double SunAzimuth(double rotation) {
  return RoundTo(std::fmod(DegreesFromRadians(rotation) + 540, 360), 100);
}

absl::Status ReadWater(const XmlFile& map, pugi::xml_node water,
                       v1::Terrain& terrain, Warnings& warnings) {
  const pugi::xml_node body = water.child("WaterBody");
  const pugi::xml_node height = body.child("Height");
  if (body.first_child() != height || body.last_child() != height) {
    warnings.Add(kLooksOnly, "the look of water");
  }
  if (height.empty()) return absl::OkStatus();
  ASSIGN_OR_RETURN(const double level, map.Number(height, nullptr));
  if (std::abs(level) > FromThousandths(kMaxHeightMm)) {
    return map.Error(height,
                     fmt::format("the water must lie within {} m of height 0",
                                 kMaxHeightMm / 1000));
  }
  terrain.set_water_level(level);
  return absl::OkStatus();
}

}  // namespace

absl::Status ImportEnvironment(const XmlFile& map, v1::Scenario& scenario,
                               Warnings& warnings) {
  v1::Lighting& lighting = *scenario.mutable_lighting();
  for (const pugi::xml_node node : map.root().child("Environment").children()) {
    const std::string_view name = node.name();
    if (name == "SunColor") {
      RETURN_IF_ERROR(ReadLight(map, node, *lighting.mutable_sun()));
    } else if (name == "AmbientColor") {
      RETURN_IF_ERROR(ReadLight(map, node, *lighting.mutable_ambient()));
    } else if (name == "SunElevation") {
      ASSIGN_OR_RETURN(const double angle, map.Number(node, "angle"));
      lighting.set_sun_elevation(SunElevation(angle));
    } else if (name == "SunRotation") {
      ASSIGN_OR_RETURN(const double angle, map.Number(node, "angle"));
      lighting.set_sun_azimuth(SunAzimuth(angle));
    } else if (name == "Water") {
      RETURN_IF_ERROR(
          ReadWater(map, node, *scenario.mutable_terrain(), warnings));
    } else if (!name.empty()) {
      warnings.Add(kLooksOnly, name);
    }
  }
  if (!map.root().child("Camera").empty()) warnings.Add(kLooksOnly, "Camera");
  return absl::OkStatus();
}

}  // namespace retake::zero_ad
