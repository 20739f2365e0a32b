#include "common/terrain_brush.h"

#include <algorithm>

#include "common/integer_math.h"
#include "common/limits.h"
#include "common/units.h"

namespace retake {
namespace {

constexpr int64_t kFullWeight = 1 << 16;

struct Dab {
  int64_t x;
  int64_t z;
  int64_t radius;
};

// Visits the points (column, row) * kTileMm + offset of a square grid that lie
// within the dab. A dab too small to hold any gets the nearest.
template <typename Visit>
void ForEachPoint(const Dab& dab, int32_t side, int32_t offset, Visit visit) {
  const auto nearest = [&](int64_t mm) {
    return static_cast<int32_t>(std::clamp<int64_t>(
        (mm - offset + kTileMm / 2) / kTileMm, 0, side - 1));
  };
  bool any = false;
  for (int32_t row = nearest(dab.z - dab.radius);
       row <= nearest(dab.z + dab.radius); ++row) {
    for (int32_t column = nearest(dab.x - dab.radius);
         column <= nearest(dab.x + dab.radius); ++column) {
      const int64_t dx = int64_t{column} * kTileMm + offset - dab.x;
      const int64_t dz = int64_t{row} * kTileMm + offset - dab.z;
      const int64_t distance = SquareRoot(dx * dx + dz * dz);
      if (distance >= dab.radius) continue;
      visit(column, row, kFullWeight - distance * kFullWeight / dab.radius);
      any = true;
    }
  }
  if (!any) visit(nearest(dab.x), nearest(dab.z), kFullWeight);
}

// Rises smoothly from 0 at the rim to full at a `nearness` of `plateau`.
int64_t Falloff(int64_t nearness, int64_t plateau) {
  const int64_t t = std::min(nearness * kFullWeight / plateau, kFullWeight);
  return t * t / kFullWeight * (3 * kFullWeight - 2 * t) / kFullWeight;
}

int64_t NeighbourhoodMean(const HeightField& field, int32_t column,
                          int32_t row) {
  int64_t sum = 0;
  for (int32_t dz = -1; dz <= 1; ++dz) {
    for (int32_t dx = -1; dx <= 1; ++dx) {
      sum += field.Corner(std::clamp(column + dx, 0, field.tiles),
                          std::clamp(row + dz, 0, field.tiles));
    }
  }
  return sum / 9;
}

}  // namespace

int32_t HeightField::At(int32_t x, int32_t z) const {
  x = std::clamp(x, 0, tiles * kTileMm);
  z = std::clamp(z, 0, tiles * kTileMm);
  const int32_t column = std::min(x / kTileMm, tiles - 1);
  const int32_t row = std::min(z / kTileMm, tiles - 1);
  const int64_t east = x - column * kTileMm;
  const int64_t north = z - row * kTileMm;
  const auto along = [&](int32_t edge) {
    return Corner(column, edge) * (kTileMm - east) +
           Corner(column + 1, edge) * east;
  };
  return static_cast<int32_t>(
      (along(row) * (kTileMm - north) + along(row + 1) * north) /
      (int64_t{kTileMm} * kTileMm));
}

v1::TerrainCells BrushCells(const v1::Brush& brush, const HeightField& field) {
  const int32_t x = Thousandths(brush.at().x());
  const int32_t z = Thousandths(brush.at().z());
  const Dab dab = {x, z, Thousandths(brush.radius())};
  v1::TerrainCells cells;
  if (brush.tool() == v1::Brush::TOOL_PAINT) {
    ForEachPoint(dab, field.tiles, kTileMm / 2,
                 [&](int32_t column, int32_t row, int64_t /*nearness*/) {
                   cells.add_tiles(row * field.tiles + column);
                   cells.add_ground(brush.ground());
                 });
    return cells;
  }
  const int64_t lift = brush.tool() == v1::Brush::TOOL_LOWER
                           ? -Thousandths(brush.amount())
                           : Thousandths(brush.amount());
  const int64_t level =
      brush.has_height() ? Thousandths(brush.height()) : field.At(x, z);
  ForEachPoint(
      dab, field.tiles + 1, 0,
      [&](int32_t column, int32_t row, int64_t nearness) {
        const int64_t height = field.Corner(column, row);
        int64_t change = lift * Falloff(nearness, kFullWeight);
        if (brush.tool() == v1::Brush::TOOL_FLATTEN) {
          change = (level - height) * Falloff(nearness, kFullWeight / 3);
        } else if (brush.tool() == v1::Brush::TOOL_SMOOTH) {
          change = (NeighbourhoodMean(field, column, row) - height) *
                   Falloff(nearness, kFullWeight / 3);
        }
        cells.add_corners(row * (field.tiles + 1) + column);
        cells.add_heights(static_cast<int32_t>(std::clamp<int64_t>(
            height + change / kFullWeight, -kMaxHeightMm, kMaxHeightMm)));
      });
  return cells;
}

}  // namespace retake
