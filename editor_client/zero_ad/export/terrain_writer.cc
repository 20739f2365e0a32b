#include "editor_client/zero_ad/export/terrain_writer.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include "common/limits.h"
#include "common/status.h"
#include "common/units.h"
#include "editor_client/zero_ad/export/texturing.h"
#include "editor_client/zero_ad/pmp_format.h"

namespace retake::zero_ad {
namespace {

void AppendLittleEndian(uint32_t value, int count, std::string& bytes) {
  for (int i = 0; i < count; ++i) bytes += static_cast<char>(value >> (8 * i));
}

int64_t HeightSteps(int32_t millimetres, int32_t shift) {
  return std::llround((FromThousandths(millimetres) + shift) *
                      kHeightStepsPerMetre);
}

absl::Status CheckTerrainShape(const v1::Terrain& terrain) {
  const int64_t tiles = terrain.tiles();
  if (tiles < 1 || tiles > kMaxTiles) {
    return BadInput("terrain.tiles: must be from 1 to {}", kMaxTiles);
  }
  if (terrain.heights_size() != (tiles + 1) * (tiles + 1) ||
      terrain.ground_size() != tiles * tiles) {
    return BadInput("terrain: {} tiles a side need {} heights and {} grounds",
                    tiles, (tiles + 1) * (tiles + 1), tiles * tiles);
  }
  return absl::OkStatus();
}

// Whole metres, so that imported heights keep their exact steps.
absl::StatusOr<int32_t> HeightShiftFor(const v1::Terrain& terrain) {
  constexpr int32_t kHighestMetre = UINT16_MAX / kHeightStepsPerMetre;
  const auto [lowest, highest] = std::ranges::minmax(terrain.heights());
  const auto metres_up = [](double metres) {
    return static_cast<int32_t>(std::ceil(metres));
  };
  int32_t shift = 0;
  if (HeightSteps(lowest, 0) < 0) {
    shift = metres_up(-FromThousandths(lowest));
  } else if (HeightSteps(highest, 0) > UINT16_MAX) {
    shift = kHighestMetre - metres_up(FromThousandths(highest));
  }
  if (HeightSteps(lowest, shift) < 0 ||
      HeightSteps(highest, shift) > UINT16_MAX) {
    return BadInput(
        "the terrain runs from {} to {} m, and 0 A.D. has room for {} m; lower "
        "the peaks or raise the pits",
        FromThousandths(lowest), FromThousandths(highest), kHighestMetre - 1);
  }
  return shift;
}

// Padding repeats the last row and column.
size_t NearestCell(uint32_t column, uint32_t row, uint32_t side) {
  return size_t{std::min(row, side - 1)} * side + std::min(column, side - 1);
}

void AppendHeights(const v1::Terrain& terrain, const ExportedTerrain& exported,
                   std::string& bytes) {
  for (uint32_t row = 0; row <= exported.tiles; ++row) {
    for (uint32_t column = 0; column <= exported.tiles; ++column) {
      const size_t at = NearestCell(column, row, terrain.tiles() + 1);
      AppendLittleEndian(
          HeightSteps(terrain.heights(static_cast<int>(at)), exported.shift), 2,
          bytes);
    }
  }
}

void AppendTiles(const Texturing& texturing, uint32_t side, uint32_t padded,
                 std::string& bytes) {
  AppendLittleEndian(texturing.names.size(), 4, bytes);
  for (const std::string& name : texturing.names) {
    AppendLittleEndian(name.size(), 4, bytes);
    bytes += name;
  }
  std::vector<Texturing::Tile> records(size_t{padded} * padded);
  for (uint32_t row = 0; row < padded; ++row) {
    for (uint32_t column = 0; column < padded; ++column) {
      records[TileRecordIndex(padded, column, row)] =
          texturing.tiles[NearestCell(column, row, side)];
    }
  }
  for (const Texturing::Tile& tile : records) {
    AppendLittleEndian(tile.texture, 2, bytes);
    AppendLittleEndian(tile.second, 2, bytes);
    AppendLittleEndian(tile.priority, 4, bytes);
  }
}

// 0 A.D. lets a Terrain element flatten whatever the .pmp file holds.
void DropOutdatedFlatTerrain(const Draft& draft, const Texturing& texturing,
                             const ExportedTerrain& exported) {
  const pugi::xml_node flat = draft.root().child("Terrain");
  const auto is_level = [&](int32_t height) {
    return HeightSteps(height, exported.shift) ==
           flat.attribute("height").as_int();
  };
  const bool still_flat =
      flat.attribute("patches").as_uint() == exported.tiles / kPatchTiles &&
      texturing.names ==
          std::vector<std::string>{flat.attribute("texture").value()} &&
      std::ranges::all_of(draft.scenario.terrain().heights(), is_level);
  if (!still_flat) draft.root().remove_child(flat);
}

void WarnOfFitting(const ExportedTerrain& exported, Draft& draft) {
  const uint32_t tiles = draft.scenario.terrain().tiles();
  if (exported.tiles != tiles) {
    draft.warnings.Add(
        "Terrain padded on the north and east, to a multiple of 16 tiles",
        fmt::format("from {} to {}", tiles, exported.tiles));
  }
  if (exported.shift != 0) {
    draft.warnings.Add(
        "Terrain, water and cameras shifted, as heights run from 0 to 712 m",
        fmt::format("by {:+} m", exported.shift));
  }
}

}  // namespace

absl::StatusOr<ExportedTerrain> WriteTerrain(Draft& draft) {
  const v1::Terrain& terrain = draft.scenario.terrain();
  RETURN_IF_ERROR(CheckTerrainShape(terrain));
  const uint32_t patches = (terrain.tiles() + kPatchTiles - 1) / kPatchTiles;
  ExportedTerrain exported;
  exported.tiles = patches * kPatchTiles;
  ASSIGN_OR_RETURN(exported.shift, HeightShiftFor(terrain));
  WarnOfFitting(exported, draft);
  ASSIGN_OR_RETURN(const Texturing texturing, ChooseTextures(draft));
  DropOutdatedFlatTerrain(draft, texturing, exported);

  std::string data;
  AppendLittleEndian(patches, 4, data);
  AppendHeights(terrain, exported, data);
  AppendTiles(texturing, terrain.tiles(), exported.tiles, data);
  exported.pmp = "PSMP";
  AppendLittleEndian(kPmpVersion, 4, exported.pmp);
  AppendLittleEndian(data.size(), 4, exported.pmp);
  exported.pmp += data;
  return exported;
}

}  // namespace retake::zero_ad
