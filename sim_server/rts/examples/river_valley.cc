#include "sim_server/rts/examples/river_valley.h"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <limits>

namespace retake::rts {
namespace {

constexpr int32_t kPlainHeight = 4000;
constexpr int32_t kRiverBedHeight = -4500;
constexpr int32_t kFordHeight = -300;

// A round area of land, which fades out between `inner` and `outer`.
struct Stretch {
  Point centre;
  int32_t inner;
  int32_t outer;
};

struct Rise {
  Stretch area;
  int32_t height;
};

// The narrow rims are cliffs.
constexpr std::array<Rise, 9> kRises = {{
    {{Metres(118, 292), 24'000, 33'000}, 13'000},
    {{Metres(92, 318), 16'000, 26'000}, 9000},
    {{Metres(284, 84), 25'000, 34'000}, 14'000},
    {{Metres(312, 62), 12'000, 22'000}, 9000},
    {{Metres(246, 246), 8000, 16'000}, 10'000},
    {{Metres(318, 306), 4000, 64'000}, 16'000},
    {{Metres(36, 44), 2000, 56'000}, 12'000},
    {{Metres(14, 280), 2000, 50'000}, 9000},
    {{Metres(380, 112), 2000, 44'000}, 8000},
}};

constexpr std::array<Stretch, 19> kWoods = {{
    {Metres(44, 364), 14'000, 44'000},  {Metres(250, 360), 12'000, 40'000},
    {Metres(366, 346), 10'000, 38'000}, {Metres(250, 14), 8000, 30'000},
    {Metres(362, 34), 10'000, 38'000},  {Metres(64, 8), 8000, 32'000},
    {Metres(4, 72), 8000, 30'000},      {Metres(280, 88), 2000, 18'000},
    {Metres(142, 240), 8000, 26'000},   {Metres(146, 146), 5000, 20'000},
    {Metres(38, 128), 12'000, 34'000},  {Metres(40, 282), 14'000, 40'000},
    {Metres(112, 34), 12'000, 34'000},  {Metres(150, 352), 10'000, 32'000},
    {Metres(118, 292), 4000, 20'000},   {Metres(244, 138), 8000, 26'000},
    {Metres(282, 282), 14'000, 40'000}, {Metres(350, 250), 8000, 28'000},
    {Metres(338, 96), 10'000, 32'000},
}};

constexpr std::array<std::array<Point, 2>, 17> kRoads = {{
    {Metres(0, 214), Metres(40, 208)},
    {Metres(40, 208), kWestVillage},
    {kWestVillage, Metres(112, 188)},
    {Metres(112, 188), Metres(150, 194)},
    {Metres(150, 194), kFord},
    {kFord, Metres(240, 190)},
    {Metres(240, 190), Metres(280, 194)},
    {Metres(280, 194), kEastVillage},
    {kEastVillage, Metres(384, 168)},
    {kWestVillage, Metres(84, 146)},
    {Metres(84, 146), Metres(78, 96)},
    {Metres(78, 96), Metres(52, 58)},
    {Metres(52, 58), Metres(28, 0)},
    {kEastVillage, Metres(304, 232)},
    {Metres(304, 232), Metres(324, 280)},
    {Metres(324, 280), Metres(312, 336)},
    {Metres(312, 336), Metres(318, 384)},
}};

// From 1000 inside the area to 0 outside, with a ragged edge.
int32_t Cover(const Stretch& area, Point place) {
  const int32_t distance = Length(place - area.centre) +
                           Noise(1, place, 22'000) * 6 +
                           Noise(2, place, 9000) * 2;
  return Ease(distance, area.outer, area.inner);
}

// From the river's edge: negative in the water.
int32_t BeyondBank(Point place) {
  const int32_t north = place.z - kFord.z;
  const auto wave = [&](int32_t wavelength, int32_t amplitude) {
    const auto phase = static_cast<Angle>(int64_t{north} * 65536 / wavelength);
    return Scaled(Direction(phase), amplitude, kUnitLength).x;
  };
  // It runs straight and narrow past the ford.
  const int32_t freedom = Ease(std::abs(north), 0, 70'000);
  const int32_t middle =
      kFord.x + Blend(0, wave(290'000, 24'000) - wave(118'000, 8000), freedom);
  const int32_t half_width =
      13'000 + Blend(0, 3000 + Noise(3, place, 36'000) * 4, freedom);
  return std::abs(place.x - middle) - half_width;
}

int32_t DistanceToRoad(Point place) {
  int32_t least = std::numeric_limits<int32_t>::max();
  for (const auto& [from, to] : kRoads) {
    const int64_t whole = DistanceSquared(from, to);
    const int64_t along =
        std::clamp<int64_t>(Dot(place - from, to - from), 0, whole);
    least =
        std::min(least, Length(place - from - Scaled(to - from, along, whole)));
  }
  return least;
}

int32_t DistanceToVillage(Point place) {
  return std::min(Length(place - kWestVillage), Length(place - kEastVillage));
}

bool IsSteep(Point place) {
  const auto rise = [&](Point half) {
    return ValleyHeight(place + half) - ValleyHeight(place - half);
  };
  return Length({rise({kTileMm / 2, 0}), rise({0, kTileMm / 2})}) > 3000;
}

}  // namespace

int32_t ValleyHeight(Point place) {
  const int32_t swell = Noise(4, place, 64'000) * 2 + Noise(5, place, 26'000) +
                        Noise(6, place, 11'000) / 4;
  int32_t land =
      kPlainHeight +
      Blend(0, swell, Ease(DistanceToVillage(place), 24'000, 70'000));
  for (const Rise& rise : kRises) {
    land += Blend(0, rise.height, Cover(rise.area, place));
  }
  const int32_t beyond = BeyondBank(place);
  if (beyond >= 0) return Blend(0, land, Ease(beyond, -5000, 24'000));
  const int32_t bed = Blend(kFordHeight, kRiverBedHeight,
                            Ease(std::abs(place.z - kFord.z), 0, 7000));
  return Blend(0, bed, Ease(beyond, 0, -8000));
}

v1::Ground ValleyGround(Point place) {
  const int32_t beyond = BeyondBank(place);
  const int32_t rough = Noise(7, place, 13'000);
  if (beyond < -4000 && ValleyHeight(place) < -2000) return v1::GROUND_MUD;
  if (beyond < 3500 + rough * 3) return v1::GROUND_SAND;
  if (IsSteep(place)) return v1::GROUND_ROCK;
  if (DistanceToRoad(place) < 2800) return v1::GROUND_ROAD;
  if (DistanceToVillage(place) < 21'000 + rough * 6) return v1::GROUND_DIRT;
  return WoodDensity(place) > 250 ? v1::GROUND_FOREST : v1::GROUND_GRASS;
}

int32_t WoodDensity(Point place) {
  int32_t density = 0;
  for (const Stretch& wood : kWoods) {
    density = std::max(density, Cover(wood, place));
  }
  return Blend(0, density, Ease(DistanceToRoad(place), 4000, 10'000));
}

void ShapeValley(v1::Terrain& terrain) {
  constexpr int32_t kTiles = kValleyTiles;
  terrain.set_water_level(0);
  for (int32_t z = 0; z <= kTiles; ++z) {
    for (int32_t x = 0; x <= kTiles; ++x) {
      const Point corner = {x * kTileMm, z * kTileMm};
      terrain.set_heights(z * (kTiles + 1) + x, ValleyHeight(corner));
      if (x == kTiles || z == kTiles) continue;
      terrain.set_ground(
          z * kTiles + x,
          ValleyGround(corner + Point{kTileMm / 2, kTileMm / 2}));
    }
  }
}

}  // namespace retake::rts
