#include "sim_server/rts/nav/ground.h"

#include <algorithm>

#include "common/hash.h"

namespace retake::rts {
namespace {

constexpr int32_t kWadingDepth = 2000;
// Over one tile: 45 degrees.
constexpr int64_t kSteepestRise = kTileMm;

static_assert(kTileMm == 2 * kCellMm);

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

void BlockRowOfTiles(const Terrain& terrain, int32_t z, CellGrid& grid) {
  const HeightField field = terrain.field();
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

}  // namespace

WalkableGround::WalkableGround(const Terrain& terrain,
                               const WalkableGround* similar)
    : grid_(terrain.tiles * 2), digests_(terrain.tiles) {
  const bool fits = similar != nullptr && similar->grid_.side() == grid_.side();
  const size_t corners = terrain.tiles + 1;
  for (int32_t z = 0; z < terrain.tiles; ++z) {
    digests_[z] = HashCombine(
        HashArray(terrain.field().heights.subspan(z * corners, 2 * corners)),
        terrain.water_level);
    if (fits && similar->digests_[z] == digests_[z]) {
      grid_.CopyRows(similar->grid_, 2 * z, 2);
    } else {
      BlockRowOfTiles(terrain, z, grid_);
    }
  }
}

}  // namespace retake::rts
