#include "sim_server/rts/nav/navigation.h"

#include <algorithm>
#include <utility>

namespace retake::rts {
namespace {

// Half a cell, so that the thinnest wall leaves no gap between cells.
constexpr int32_t kWallClearance = kCellMm / 2;
constexpr int32_t kRoundClearance = 500;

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

}  // namespace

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
