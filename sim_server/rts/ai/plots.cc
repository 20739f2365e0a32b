#include "sim_server/rts/ai/plots.h"

#include <algorithm>

#include "sim_server/rts/economy/placement.h"

namespace retake::rts::ai {
namespace {

// A building blocks up to 1 m beyond its walls, and the lane is two cells wide.
constexpr int32_t kLaneWidth = 1000 + 2 * kCellMm;
constexpr int32_t kPlotSpacing = 2 * kCellMm;

bool IsOpenGround(const Context& context, Point centre, Point half) {
  const Terrain& terrain = context.state.terrain;
  if (!terrain.Contains(centre - half) || !terrain.Contains(centre + half)) {
    return false;
  }
  const CellGrid& grid = context.grid();
  const Cell low = grid.CellAt(centre - half + Point{kCellMm / 2, kCellMm / 2});
  const Cell high =
      grid.CellAt(centre + half - Point{kCellMm / 2, kCellMm / 2});
  for (Cell cell = low; cell.z <= high.z; ++cell.z) {
    for (cell.x = low.x; cell.x <= high.x; ++cell.x) {
      if (!grid.Open(cell) ||
          terrain.GroundAt(cell.centre()) == v1::GROUND_LAVA) {
        return false;
      }
    }
  }
  return true;
}

}  // namespace

std::optional<Point> FindPlot(Context& context, const Stats& building,
                              Point anchor, int32_t least, int32_t most) {
  const auto region = context.navigation().RegionNear(anchor);
  const Footprint shape = building.FootprintAt({}, 0);
  const int32_t lane = building.passable ? 0 : kLaneWidth;
  const Point half = {shape.radius + shape.half_width + lane,
                      shape.radius + shape.half_depth + lane};
  // Starting from the north would favour one side of a symmetric map.
  const int32_t middle = context.state.terrain.side() / 2;
  const Angle inwards = Heading(Point{middle, middle} - anchor);
  for (int32_t radius = std::max(least, kPlotSpacing); radius <= most;
       radius += kPlotSpacing) {
    const int32_t plots = 6 * radius / kPlotSpacing;
    for (int32_t plot = 0; plot < plots; ++plot) {
      const Point wanted =
          anchor + Scaled(Direction(inwards + plot * 65536 / plots), radius,
                          kUnitLength);
      // On the grid, so that buildings line up.
      const Point centre = context.grid().CellAt(wanted).centre();
      if (IsOpenGround(context, centre, half) &&
          context.navigation().RegionNear(centre) == region &&
          PlacementObstacle(context, building.FootprintAt(centre, 0)).empty()) {
        return centre;
      }
    }
  }
  return std::nullopt;
}

}  // namespace retake::rts::ai
