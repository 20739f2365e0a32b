#include "editor_client/zero_ad/terrain.h"

#include <algorithm>
#include <vector>

#include "common/json/writer.h"
#include "common/limits.h"
#include "common/status.h"
#include "common/text.h"
#include "editor_client/zero_ad/ground.h"
#include "editor_client/zero_ad/pmp_format.h"

namespace retake::zero_ad {
namespace {

constexpr uint32_t kMaxPatches = kMaxTiles / kPatchTiles;
constexpr size_t kTileRecordBytes = 8;
constexpr size_t kMaxTextureNameBytes = 1024;

// A step is over 10 mm, so rounding loses nothing.
int32_t HeightMm(uint32_t steps) {
  return (steps * 1000 + kHeightStepsPerMetre / 2) / kHeightStepsPerMetre;
}

uint32_t LittleEndian(std::string_view bytes) {
  uint32_t value = 0;
  for (size_t i = 0; i < bytes.size(); ++i) {
    value |= uint32_t{static_cast<uint8_t>(bytes[i])} << (8 * i);
  }
  return value;
}

v1::Ground GroundOrGrass(const std::string& texture, Warnings& warnings) {
  const std::optional<v1::Ground> ground = GroundOfTexture(texture);
  if (!ground) warnings.Add("Unrecognised textures, made grass", texture);
  return ground.value_or(v1::GROUND_GRASS);
}

class PmpReader {
 public:
  PmpReader(std::string_view bytes, v1::Scenario& scenario)
      : bytes_(bytes),
        terrain_(*scenario.mutable_terrain()),
        kept_(*scenario.mutable_zero_ad()->mutable_tiles()) {}

  absl::Status Read(Warnings& warnings) {
    RETURN_IF_ERROR(ReadHeader());
    RETURN_IF_ERROR(ReadHeights());
    RETURN_IF_ERROR(ReadTextures(warnings));
    RETURN_IF_ERROR(ReadTiles());
    if (offset_ != bytes_.size()) {
      return BadInput("byte {}: there is more after the last tile", offset_);
    }
    DropUniformLists();
    return absl::OkStatus();
  }

 private:
  absl::StatusOr<std::string_view> Take(size_t count, std::string_view what) {
    if (count > bytes_.size() - offset_) {
      return BadInput("truncated: it ends at byte {}, within {}", bytes_.size(),
                      what);
    }
    offset_ += count;
    return bytes_.substr(offset_ - count, count);
  }

  absl::StatusOr<uint32_t> TakeWord(std::string_view what) {
    ASSIGN_OR_RETURN(const std::string_view word, Take(4, what));
    return LittleEndian(word);
  }

  absl::Status ReadHeader() {
    ASSIGN_OR_RETURN(const std::string_view magic, Take(4, "the header"));
    if (magic != "PSMP") {
      return BadInput("not a 0 A.D. terrain file: it does not start with PSMP");
    }
    ASSIGN_OR_RETURN(const uint32_t version, TakeWord("the header"));
    if (version != kPmpVersion) {
      return BadInput("has format version {}, and only version {} can be read",
                      version, kPmpVersion);
    }
    // The stated length is redundant: the size of every part is checked.
    RETURN_IF_ERROR(TakeWord("the header").status());
    ASSIGN_OR_RETURN(const uint32_t patches, TakeWord("the header"));
    if (patches == 0 || patches > kMaxPatches) {
      return BadInput("is {} tiles wide, and the limit is {} to {}",
                      uint64_t{patches} * kPatchTiles, kPatchTiles, kMaxTiles);
    }
    terrain_.set_tiles(patches * kPatchTiles);
    return absl::OkStatus();
  }

  absl::Status ReadHeights() {
    const size_t side = terrain_.tiles() + 1;
    ASSIGN_OR_RETURN(const std::string_view heights,
                     Take(side * side * 2, "the heights"));
    for (size_t at = 0; at < heights.size(); at += 2) {
      terrain_.add_heights(HeightMm(LittleEndian(heights.substr(at, 2))));
    }
    return absl::OkStatus();
  }

  absl::Status ReadTextures(Warnings& warnings) {
    constexpr std::string_view kWhat = "the texture names";
    ASSIGN_OR_RETURN(const uint32_t count, TakeWord(kWhat));
    if (count > kNoTexture) {
      return BadInput("has {} textures, over the limit of {}", count,
                      kNoTexture);
    }
    for (uint32_t i = 0; i < count; ++i) {
      const size_t start = offset_;
      ASSIGN_OR_RETURN(const uint32_t length, TakeWord(kWhat));
      ASSIGN_OR_RETURN(const std::string_view name, Take(length, kWhat));
      if (length > kMaxTextureNameBytes || !IsUtf8(name)) {
        return BadInput("byte {}: a texture's name is damaged", start);
      }
      v1::ZeroAdTexture& texture = *kept_.add_textures();
      texture.set_name(std::string(name));
      grounds_.push_back(GroundOrGrass(texture.name(), warnings));
      texture.set_ground(EnumName(grounds_.back()));
    }
    return absl::OkStatus();
  }

  absl::Status ReadTiles() {
    const uint32_t side = terrain_.tiles();
    ASSIGN_OR_RETURN(const std::string_view records,
                     Take(kTileRecordBytes * side * side, "the tiles"));
    for (uint32_t row = 0; row < side; ++row) {
      for (uint32_t column = 0; column < side; ++column) {
        const std::string_view record = records.substr(
            TileRecordIndex(side, column, row) * kTileRecordBytes);
        const uint32_t texture = LittleEndian(record.substr(0, 2));
        if (texture >= grounds_.size()) {
          return BadInput("tile {},{} uses texture {}, but there are only {}",
                          column, row, texture, grounds_.size());
        }
        terrain_.add_ground(grounds_[texture]);
        kept_.add_indices(texture);
        kept_.add_second_indices(LittleEndian(record.substr(2, 2)));
        kept_.add_priorities(
            static_cast<int32_t>(LittleEndian(record.substr(4, 4))));
      }
    }
    return absl::OkStatus();
  }

  void DropUniformLists() {
    const int tiles = kept_.indices_size();
    if (std::ranges::count(kept_.priorities(), 0) == tiles) {
      kept_.clear_priorities();
    }
    if (std::ranges::count(kept_.second_indices(), kNoTexture) == tiles) {
      kept_.clear_second_indices();
    }
  }

  std::string_view bytes_;
  size_t offset_ = 0;
  v1::Terrain& terrain_;
  v1::ZeroAdTiles& kept_;
  std::vector<v1::Ground> grounds_;
};

}  // namespace

absl::Status ImportPmp(const NamedFile& pmp, v1::Scenario& scenario,
                       Warnings& warnings) {
  return At(pmp.name, PmpReader(pmp.bytes, scenario).Read(warnings));
}

absl::Status ImportFlatTerrain(const XmlFile& map, v1::Terrain& terrain,
                               Warnings& warnings) {
  const pugi::xml_node flat = map.root().child("Terrain");
  if (flat.empty()) {
    return BadInput(
        "{}: has no terrain; put the map's .pmp file beside it, under the same "
        "name",
        map.name());
  }
  ASSIGN_OR_RETURN(const int64_t patches,
                   map.Integer(flat, "patches", 1, INT32_MAX));
  if (patches > kMaxPatches) {
    return map.Error(
        flat, fmt::format("the map is {} tiles wide, and the limit is {}",
                          patches * kPatchTiles, kMaxTiles));
  }
  ASSIGN_OR_RETURN(const int64_t height,
                   map.Integer(flat, "height", 0, UINT16_MAX));
  const int side = patches * kPatchTiles;
  terrain.set_tiles(side);
  terrain.mutable_heights()->Resize((side + 1) * (side + 1), HeightMm(height));
  terrain.mutable_ground()->Resize(
      side * side, GroundOrGrass(flat.attribute("texture").value(), warnings));
  return absl::OkStatus();
}

}  // namespace retake::zero_ad
