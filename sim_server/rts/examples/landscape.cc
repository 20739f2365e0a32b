#include "sim_server/rts/examples/landscape.h"

#include <algorithm>
#include <limits>
#include <string_view>

namespace retake::rts {
namespace {

constexpr int32_t kLowlandHeight = 5000;

int32_t FairNoise(const Landscape& land, uint64_t salt, Point place,
                  int32_t wavelength) {
  return (Noise(salt, place, wavelength) +
          Noise(salt, land.Opposite(place), wavelength)) *
         7 / 10;
}

int32_t DistanceToEither(const Landscape& land, Point centre, Point place) {
  return std::min(Length(place - centre),
                  Length(land.Opposite(place) - centre));
}

// From 1000 in the core to 0 beyond the rim.
int32_t ShareIn(const Landscape& land, const Zone& zone, Point place) {
  const int32_t distance = DistanceToEither(land, zone.centre, place);
  if (distance > zone.rim + 14'000) return 0;
  const int32_t ragged = FairNoise(land, 21, place, 27'000) * 7 +
                         FairNoise(land, 22, place, 10'000) * 2;
  return Ease(distance + ragged, zone.rim, zone.core);
}

int32_t ShareInAny(const Landscape& land, std::span<const Zone> zones,
                   Point place) {
  int32_t share = 0;
  for (const Zone& zone : zones) {
    share = std::max(share, ShareIn(land, zone, place));
  }
  return share;
}

bool IsKeptOpen(const Landscape& land, Point place) {
  const auto holds = [&](const Zone& zone) {
    return DistanceToEither(land, zone.centre, place) < zone.rim;
  };
  return std::any_of(land.settlements.begin(), land.settlements.end(), holds) ||
         std::any_of(land.glades.begin(), land.glades.end(), holds);
}

int32_t GapToRoad(const Landscape& land, Point place) {
  int32_t gap = std::numeric_limits<int32_t>::max();
  for (size_t bend = 1; bend < land.road.size(); ++bend) {
    const Point stretch = land.road[bend] - land.road[bend - 1];
    const Footprint line = {
        .centre = land.road[bend - 1] + Scaled(stretch, 1, 2),
        .half_width = 1,
        .half_depth = Length(stretch) / 2,
        .angle = Heading(stretch)};
    gap = std::min({gap, line.GapTo(place), line.GapTo(land.Opposite(place))});
  }
  return gap;
}

int32_t LandHeight(const Landscape& land, Point place) {
  int32_t height = FairNoise(land, 23, place, 70'000) * 2 +
                   FairNoise(land, 24, place, 28'000) +
                   FairNoise(land, 25, place, 11'000) / 5;
  height = Blend(height, 0, ShareInAny(land, land.settlements, place));
  for (const Relief& relief : land.reliefs) {
    height += Blend(0, relief.height, ShareIn(land, relief.zone, place));
  }
  return kLowlandHeight + height;
}

v1::Ground LandCover(const Landscape& land, Point place) {
  const int32_t height = LandHeight(land, place);
  if (height < -2000) return v1::GROUND_MUD;
  if (height < 1100) return v1::GROUND_SAND;
  const Point slope = {LandHeight(land, place + Point{1500, 0}) - height,
                       LandHeight(land, place + Point{0, 1500}) - height};
  if (Length(slope) > 1150) return v1::GROUND_ROCK;
  if (GapToRoad(land, place) < 2700) return v1::GROUND_ROAD;
  if (ShareInAny(land, land.settlements, place) == 1000) return v1::GROUND_DIRT;
  return ShareInAny(land, land.woods, place) > 250 ? v1::GROUND_FOREST
                                                   : v1::GROUND_GRASS;
}

// The template of what grows or lies on this cover, or empty.
std::string_view GrowthAt(const Landscape& land, Point place,
                          v1::Ground cover) {
  const int32_t luck = Draw(26, place, 1000);
  const bool may_block =
      !IsKeptOpen(land, place) && GapToRoad(land, place) > 7000;
  switch (cover) {
    case v1::GROUND_FOREST:
      if (may_block && luck < ShareInAny(land, land.woods, place) * 6 / 10) {
        return "tree";
      }
      return luck > 920 ? "bush" : "";
    case v1::GROUND_GRASS:
      if (may_block && luck < 5) return "tree";
      if (luck > 820 && Noise(27, place, 30'000) > 580) return "flowers";
      if (luck > 992) return "bush";
      return luck > 965 ? "grass" : "";
    case v1::GROUND_ROCK:
      if (may_block && luck < 30) return "boulder";
      return luck > 900 ? "stones" : "";
    default:
      return {};
  }
}

}  // namespace

void LayOut(const Landscape& land, v1::Scenario& scenario) {
  v1::Terrain& terrain = *scenario.mutable_terrain();
  terrain.set_water_level(0);
  const int32_t corners = land.tiles + 1;
  for (int32_t i = 0; i < corners * corners; ++i) {
    terrain.set_heights(
        i, LandHeight(land, {i % corners * kTileMm, i / corners * kTileMm}));
  }
  const int32_t last = land.tiles * land.tiles - 1;
  for (int32_t i = 0; i < last - i; ++i) {
    const Point middle = {i % land.tiles * kTileMm + kTileMm / 2,
                          i / land.tiles * kTileMm + kTileMm / 2};
    const v1::Ground cover = LandCover(land, middle);
    terrain.set_ground(i, cover);
    terrain.set_ground(last - i, cover);
    const Point place = middle + Point{Draw(28, middle, 281) * 10 - 1400,
                                       Draw(29, middle, 281) * 10 - 1400};
    const std::string_view growth = GrowthAt(land, place, cover);
    if (growth.empty()) continue;
    AddTwins(land, scenario, growth, 0, place, Draw(30, place, 360));
  }
}

void AddTwins(const Landscape& land, v1::Scenario& scenario,
              std::string_view template_name, uint32_t player, Point place,
              int32_t degrees) {
  AddObject(scenario, template_name, player, place, degrees);
  AddObject(scenario, template_name, player * 2, land.Opposite(place),
            (degrees + 180) % 360);
}

}  // namespace retake::rts
