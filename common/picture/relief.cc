#include "common/picture/relief.h"

#include "common/limits.h"
#include "common/units.h"

namespace retake::picture {
namespace {

// One value for each corner of the terrain, row by row.
using Grid = std::vector<float>;

Grid HeightsAboveWater(const v1::Terrain& terrain) {
  constexpr float kLimit = kMaxHeightMm / 1000.0F;
  const float water = Bounded(terrain.water_level(), -2 * kLimit, 2 * kLimit);
  Grid heights;
  heights.reserve(terrain.heights_size());
  for (const int32_t height : terrain.heights()) {
    heights.push_back(Bounded(FromThousandths(height), -kLimit, kLimit) -
                      water);
  }
  return heights;
}

// `along` and `across` are the index steps of the two axes.
Grid RiseAlong(const Grid& heights, int side, int along, int across) {
  Grid rise(heights.size());
  for (int line = 0; line < side; ++line) {
    for (int i = 0; i < side; ++i) {
      const int before = std::max(i - 1, 0);
      const int after = std::min(i + 1, side - 1);
      rise[line * across + i * along] =
          (heights[line * across + after * along] -
           heights[line * across + before * along]) /
          static_cast<float>((after - before) * kTileMetres);
    }
  }
  return rise;
}

// Two box blurs on each axis, which together are nearly round.
Grid Blurred(Grid grid, int side, int radius) {
  Grid turned(grid.size());
  for (int pass = 0; pass < 4; ++pass) {
    for (int row = 0; row < side; ++row) {
      const auto at = [&](int i) {
        return grid[row * side + std::clamp(i, 0, side - 1)];
      };
      double sum = 0;
      for (int i = -radius; i <= radius; ++i) sum += at(i);
      for (int i = 0; i < side; ++i) {
        turned[i * side + row] = static_cast<float>(sum / (2 * radius + 1));
        sum += at(i + radius + 1) - at(i - radius);
      }
    }
    grid.swap(turned);
  }
  return grid;
}

// Sweeps away from the sun, carrying the height of the shadow's edge. Blending
// between neighbours at each step softens a shadow as it lengthens.
Grid ShadowDepths(const Grid& heights, int side, const Daylight& sky) {
  const Vec sun = sky.towards_sun();
  const bool by_rows = std::abs(sun.y) > std::abs(sun.x);
  const float major = by_rows ? sun.y : sun.x;
  const float drift = (by_rows ? sun.x : sun.y) / std::abs(major);
  const float drop = kTileMetres / std::abs(major) / sky.shadow_length();

  Grid depths(heights.size());
  std::vector<float> edge(side, -1e6F);
  std::vector<float> next_edge(side);
  for (int step = 0; step < side; ++step) {
    const int line = major > 0 ? side - 1 - step : step;
    for (int i = 0; i < side; ++i) {
      const int index = by_rows ? line * side + i : i * side + line;
      const float beside =
          edge[std::clamp(drift > 0 ? i + 1 : i - 1, 0, side - 1)];
      const float shadow =
          edge[i] + (beside - edge[i]) * std::abs(drift) - drop;
      const float surface = std::max(heights[index], 0.0F);
      depths[index] = std::max(shadow - surface, -drop);
      next_edge[i] = std::max(shadow, surface);
    }
    edge.swap(next_edge);
  }
  return depths;
}

Grid Prominences(const Grid& heights, int side) {
  Grid prominences = Blurred(heights, side, 4);
  for (size_t i = 0; i < heights.size(); ++i) {
    prominences[i] = heights[i] - prominences[i];
  }
  return prominences;
}

Grid Heat(const v1::Terrain& terrain, int side) {
  Grid heat(terrain.heights_size());
  const int tiles = side - 1;
  for (int tile = 0; tile < terrain.ground_size(); ++tile) {
    if (terrain.ground(tile) != v1::GROUND_LAVA) continue;
    const int corner = tile / tiles * side + tile % tiles;
    for (const int offset : {0, 1, side, side + 1}) {
      heat[corner + offset] += 0.25F;
    }
  }
  return Blurred(std::move(heat), side, 1);
}

Grid Altitudes(Grid heights) {
  // A map with only small bumps must not be tinted like a mountain range.
  constexpr float kLeastRange = 25;
  const auto [lowest, highest] = std::ranges::minmax(heights);
  const float low = std::max(lowest, 0.0F);
  const float range = std::max(highest - low, kLeastRange);
  for (float& height : heights) height = Saturate((height - low) / range);
  return heights;
}

// Interpolates among four evenly spaced values, between the middle two. It
// never leaves their range, so a cliff's foot does not dip under the water.
class Spline {
 public:
  explicit Spline(float t)
      : weights_{t * (t * (2 - t) - 1) / 2, (t * t * (3 * t - 5) + 2) / 2,
                 t * (t * (4 - 3 * t) + 1) / 2, t * t * (t - 1) / 2} {}

  float operator()(float a, float b, float c, float d) const {
    const float value =
        a * weights_[0] + b * weights_[1] + c * weights_[2] + d * weights_[3];
    return std::min(std::max(value, std::min(b, c)), std::max(b, c));
  }

 private:
  std::array<float, 4> weights_;
};

// The four corners around a place along one axis, and the curve through them.
std::pair<std::array<int, 4>, Spline> CornersAround(float metres, int side) {
  const float place = metres / kTileMetres;
  const int cell = std::clamp(static_cast<int>(place), 0, side - 2);
  return {{std::max(cell - 1, 0), cell, cell + 1, std::min(cell + 2, side - 1)},
          Spline(place - static_cast<float>(cell))};
}

}  // namespace

Relief::Relief(const v1::Terrain& terrain, const Daylight& sky)
    : side_(static_cast<int>(terrain.tiles()) + 1), line_(side_) {
  Grid heights = HeightsAboveWater(terrain);
  corners_[ReliefSample::kRiseEast] = RiseAlong(heights, side_, 1, side_);
  corners_[ReliefSample::kRiseNorth] = RiseAlong(heights, side_, side_, 1);
  corners_[ReliefSample::kShadowDepth] = ShadowDepths(heights, side_, sky);
  corners_[ReliefSample::kProminence] = Prominences(heights, side_);
  corners_[ReliefSample::kHeat] = Heat(terrain, side_);
  corners_[ReliefSample::kAltitude] = Altitudes(heights);
  corners_[ReliefSample::kHeight] = std::move(heights);
}

void Relief::MoveToLine(float z) {
  const auto [rows, spline] = CornersAround(z, side_);
  for (size_t field = 0; field < corners_.size(); ++field) {
    const Grid& grid = corners_[field];
    for (int i = 0; i < side_; ++i) {
      line_[i].values[field] =
          spline(grid[rows[0] * side_ + i], grid[rows[1] * side_ + i],
                 grid[rows[2] * side_ + i], grid[rows[3] * side_ + i]);
    }
  }
}

ReliefSample Relief::At(float x) const {
  const auto [columns, spline] = CornersAround(x, side_);
  ReliefSample sample;
  for (size_t field = 0; field < sample.values.size(); ++field) {
    sample.values[field] = spline(
        line_[columns[0]].values[field], line_[columns[1]].values[field],
        line_[columns[2]].values[field], line_[columns[3]].values[field]);
  }
  return sample;
}

}  // namespace retake::picture
