#include "editor_client/zero_ad/export/texturing.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include "common/json/writer.h"
#include "common/status.h"
#include "editor_client/zero_ad/ground.h"

namespace retake::zero_ad {
namespace {

// By ground.
constexpr std::array<const char*, v1::Ground_ARRAYSIZE> kStockTextures = {
    "temperate_grass_01",  "aegean_dirt_01",   "aegean_sand_01",
    "temperate_cliff_01",  "alpine_snow_01",   "temperate_forestfloor_01",
    "temperate_paving_01", "temperate_mud_01", "LavaTest01"};

// A flat map's Terrain element, as the tiles that it stands for.
v1::ZeroAdTiles FlatTiles(pugi::xml_node flat, int count) {
  v1::ZeroAdTiles tiles;
  v1::ZeroAdTexture& texture = *tiles.add_textures();
  texture.set_name(flat.attribute("texture").value());
  texture.set_ground(
      EnumName(GroundOfTexture(texture.name()).value_or(v1::GROUND_GRASS)));
  tiles.mutable_indices()->Resize(count, 0);
  tiles.mutable_priorities()->Resize(count,
                                     flat.attribute("priority").as_int());
  return tiles;
}

absl::Status CheckKeptTiles(const v1::ZeroAdTiles& kept) {
  const auto fits = [&](int size) {
    return size == 0 || size == kept.indices_size();
  };
  const auto is_known = [&](uint32_t index) {
    return index < static_cast<uint32_t>(kept.textures_size());
  };
  if (fits(kept.priorities_size()) && fits(kept.second_indices_size()) &&
      std::ranges::all_of(kept.indices(), is_known)) {
    return absl::OkStatus();
  }
  return BadInput(
      "the scenario's zero_ad.tiles is damaged; remove it to get new textures");
}

class TileTexturer {
 public:
  explicit TileTexturer(const v1::ZeroAdTiles& kept)
      : kept_(kept),
        side_(static_cast<uint32_t>(std::sqrt(kept.indices_size()))) {
    for (const v1::ZeroAdTexture& texture : kept.textures()) {
      names_.push_back(texture.name());
    }
    for (size_t ground = 0; ground < ground_names_.size(); ++ground) {
      ground_names_[ground] = EnumName(static_cast<v1::Ground>(ground));
    }
    std::vector<size_t> uses(names_.size());
    for (const uint32_t index : kept.indices()) ++uses[index];
    for (uint32_t index = 0; index < uses.size(); ++index) {
      const std::optional<v1::Ground> ground = GroundOfTexture(names_[index]);
      if (!ground) continue;
      uint32_t& best = paints_.try_emplace(*ground, index).first->second;
      if (uses[index] > uses[best]) best = index;
    }
  }

  Texturing::Tile TileAt(uint32_t column, uint32_t row, v1::Ground ground) {
    Texturing::Tile tile;
    if (column < side_ && row < side_) {
      const int at = static_cast<int>(row * side_ + column);
      if (!kept_.priorities().empty()) tile.priority = kept_.priorities(at);
      tile.texture = kept_.indices(at);
      if (kept_.textures(static_cast<int>(tile.texture)).ground() ==
          ground_names_[ground]) {
        if (!kept_.second_indices().empty()) {
          tile.second = kept_.second_indices(at);
        }
        return tile;
      }
    }
    const auto [paint, is_new] = paints_.try_emplace(ground, names_.size());
    if (is_new) names_.emplace_back(kStockTextures[ground]);
    tile.texture = paint->second;
    return tile;
  }

  const std::vector<std::string>& names() const { return names_; }

 private:
  const v1::ZeroAdTiles& kept_;
  const uint32_t side_;
  std::array<std::string, v1::Ground_ARRAYSIZE> ground_names_;
  std::vector<std::string> names_;
  // The texture for newly painted tiles.
  std::map<v1::Ground, uint32_t> paints_;
};

}  // namespace

absl::StatusOr<Texturing> ChooseTextures(Draft& draft) {
  const v1::Terrain& terrain = draft.scenario.terrain();
  const pugi::xml_node flat = draft.root().child("Terrain");
  const v1::ZeroAdTiles kept =
      draft.scenario.zero_ad().has_tiles() || flat.empty()
          ? draft.scenario.zero_ad().tiles()
          : FlatTiles(flat, terrain.ground_size());
  RETURN_IF_ERROR(CheckKeptTiles(kept));
  TileTexturer texturer(kept);
  Texturing texturing;
  for (int at = 0; at < terrain.ground_size(); ++at) {
    const uint32_t column = at % terrain.tiles();
    const uint32_t row = at / terrain.tiles();
    const v1::Ground ground = terrain.ground(at);
    if (!v1::Ground_IsValid(ground)) {
      return BadInput("terrain.ground: tile {},{} is unknown", column, row);
    }
    texturing.tiles.push_back(texturer.TileAt(column, row, ground));
    if (ground == v1::GROUND_LAVA) {
      draft.warnings.Add("Tiles of lava, which does not hurt in 0 A.D.",
                         texturer.names()[texturing.tiles.back().texture]);
    }
  }
  texturing.names = texturer.names();
  if (texturing.names.size() > kNoTexture) {
    return BadInput("the map would have over {} textures", kNoTexture);
  }
  return texturing;
}

}  // namespace retake::zero_ad
