#include "sim_server/rts/nav/navigation.h"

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

void BlockFootprint(const Footprint& footprint, CellGrid& grid) {
  const int32_t clearance =
      footprint.rectangular() ? kWallClearance : kRoundClearance;
  const int32_t extent = footprint.extent() + clearance;
  const Cell low = grid.CellAt(footprint.centre - Point{extent, extent});
  const Cell high = grid.CellAt(footprint.centre + Point{extent, extent});
  for (Cell cell = low; cell.z <= high.z; ++cell.z) {
    for (cell.x = low.x; cell.x <= high.x; ++cell.x) {
      if (footprint.GapTo(cell.centre()) <= clearance) grid.Block(cell);
    }
  }
  grid.Block(grid.CellAt(footprint.centre));
}

}  // namespace

CellGrid WalkableGround(const Terrain& terrain) {
  const HeightField field = terrain.field();
  CellGrid grid(terrain.tiles * 2);
  for (int32_t z = 0; z < grid.side(); ++z) {
    for (int32_t x = 0; x < grid.side(); ++x) {
      // A cell's centre is a quarter of a tile from the corner that it touches,
      // so the bilinear weights are 3 and 1.
      const int32_t near_x = (x + 1) / 2;
      const int32_t near_z = (z + 1) / 2;
      const int32_t far_x = x - near_x + (x % 2 == 0 ? 1 : 0);
      const int32_t far_z = z - near_z + (z % 2 == 0 ? 1 : 0);
      const int64_t corner = field.Corner(near_x, near_z);
      const int64_t along_x = field.Corner(far_x, near_z);
      const int64_t along_z = field.Corner(near_x, far_z);
      const int64_t opposite = field.Corner(far_x, far_z);
      const int64_t height =
          (9 * corner + 3 * (along_x + along_z) + opposite) / 16;
      const int64_t rise_x = (3 * (along_x - corner) + opposite - along_z) / 4;
      const int64_t rise_z = (3 * (along_z - corner) + opposite - along_x) / 4;
      if (terrain.water_level - height > kWadingDepth ||
          Square(rise_x) + Square(rise_z) > Square(kSteepestRise)) {
        grid.Block({x, z});
      }
    }
  }
  return grid;
}

Navigation::Navigation(std::shared_ptr<const CellGrid> ground,
                       std::span<const Footprint> obstacles)
    : ground_(std::move(ground)), grid_(*ground_) {
  for (const Footprint& obstacle : obstacles) BlockFootprint(obstacle, grid_);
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
