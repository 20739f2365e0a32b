#include "sim_server/rts/nav/navigation.h"

#include <algorithm>
#include <utility>

namespace retake::rts {
namespace {

constexpr int32_t kWadingDepth = 2000;
// Over one tile: 45 degrees.
constexpr int64_t kSteepestRise = kTileMm;
// Half a cell, so that the thinnest wall leaves no gap between cells.
constexpr int32_t kWallClearance = kCellMm / 2;
constexpr int32_t kRoundClearance = 500;

static_assert(kTileMm == 2 * kCellMm);

void BlockRectangle(const Footprint& footprint, CellGrid& grid) {
  const int32_t extent = footprint.extent() + kWallClearance;
  const Cell low = grid.CellAt(footprint.centre - Point{extent, extent});
  const Cell high = grid.CellAt(footprint.centre + Point{extent, extent});
  const Point front = Direction(footprint.angle);
  for (Cell cell = low; cell.z <= high.z; ++cell.z) {
    for (cell.x = low.x; cell.x <= high.x; ++cell.x) {
      grid.BlockIf(
          IsNoLonger(footprint.Beyond(cell.centre(), front), kWallClearance),
          cell);
    }
  }
}

// Tries as many cells wherever the disc lies, so a forest takes no wrong
// branch.
void BlockDisc(const Footprint& disc, CellGrid& grid) {
  const int32_t reach = disc.radius + kRoundClearance;
  const int32_t back = reach - (kCellMm / 2 - 1);
  const Cell low = grid.CellAt(disc.centre - Point{back, back});
  const int32_t width = 2 * reach / kCellMm + 1;
  for (int32_t z = low.z; z < std::min(low.z + width, grid.side()); ++z) {
    for (int32_t x = low.x; x < std::min(low.x + width, grid.side()); ++x) {
      const Cell cell = {x, z};
      grid.BlockIf(IsNoLonger(cell.centre() - disc.centre, reach), cell);
    }
  }
}

// Whether a tile is dry and gentle enough that its cells need no closer look.
bool IsPlainlyWalkable(const Terrain& terrain, const HeightField& field,
                       int32_t x, int32_t z) {
  constexpr int32_t kGentleRise = kSteepestRise * 7 / 10;
  const int32_t south_west = field.Corner(x, z);
  const int32_t south_east = field.Corner(x + 1, z);
  const int32_t north_west = field.Corner(x, z + 1);
  const int32_t north_east = field.Corner(x + 1, z + 1);
  const int32_t low = std::min(std::min(south_west, south_east),
                               std::min(north_west, north_east));
  const int32_t high = std::max(std::max(south_west, south_east),
                                std::max(north_west, north_east));
  return high - low <= kGentleRise && low + kWadingDepth >= terrain.water_level;
}

// A cell's centre is a quarter of a tile from the corner that it touches, so
// the bilinear weights are 3 and 1.
bool IsImpassable(int64_t water_level, int64_t corner, int64_t along_x,
                  int64_t along_z, int64_t opposite) {
  const int64_t height = (9 * corner + 3 * (along_x + along_z) + opposite) / 16;
  const int64_t rise_x = (3 * (along_x - corner) + opposite - along_z) / 4;
  const int64_t rise_z = (3 * (along_z - corner) + opposite - along_x) / 4;
  return water_level - height > kWadingDepth ||
         Square(rise_x) + Square(rise_z) > Square(kSteepestRise);
}

}  // namespace

CellGrid WalkableGround(const Terrain& terrain) {
  const HeightField field = terrain.field();
  CellGrid grid(terrain.tiles * 2);
  for (int32_t z = 0; z < field.tiles; ++z) {
    for (int32_t x = 0; x < field.tiles; ++x) {
      if (IsPlainlyWalkable(terrain, field, x, z)) continue;
      for (int32_t quarter = 0; quarter < 4; ++quarter) {
        const int32_t east = quarter % 2;
        const int32_t north = quarter / 2;
        grid.BlockIf(
            IsImpassable(terrain.water_level, field.Corner(x + east, z + north),
                         field.Corner(x + 1 - east, z + north),
                         field.Corner(x + east, z + 1 - north),
                         field.Corner(x + 1 - east, z + 1 - north)),
            {2 * x + east, 2 * z + north});
      }
    }
  }
  return grid;
}

Navigation::Navigation(std::shared_ptr<const CellGrid> ground,
                       std::span<const Footprint> obstacles)
    : ground_(std::move(ground)), grid_(*ground_) {
  for (const Footprint& obstacle : obstacles) {
    if (obstacle.rectangular()) {
      BlockRectangle(obstacle, grid_);
    } else {
      BlockDisc(obstacle, grid_);
    }
    grid_.Block(grid_.CellAt(obstacle.centre));
  }
}

const Regions& Navigation::regions() const {
  std::call_once(labelled_,
                 [this] { regions_ = std::make_unique<Regions>(grid_); });
  return *regions_;
}

std::optional<Point> Navigation::NearestOpen(Point place) const {
  if (grid_.OpenAt(place)) return place;
  const auto cell = regions().Nearest(grid_.CellAt(place), std::nullopt);
  if (!cell) return std::nullopt;
  return cell->centre();
}

std::optional<Regions::Label> Navigation::RegionNear(Point place) const {
  const std::optional<Point> open = NearestOpen(place);
  if (!open) return std::nullopt;
  return regions().At(grid_.CellAt(*open));
}

Point Navigation::NearestIn(Regions::Label region, Point place) const {
  const Cell cell = grid_.CellAt(place);
  if (regions().At(cell) == region) return place;
  return regions().Nearest(cell, region).value_or(cell).centre();
}

}  // namespace retake::rts
