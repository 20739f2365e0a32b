#include "common/blank_scenario.h"

#include <array>

#include "common/ids.h"
#include "common/limits.h"
#include "common/scenario_file.h"
#include "common/status.h"
#include "common/units.h"

namespace retake {
namespace {

v1::Colour ColourFromRgb(uint32_t rgb) {
  v1::Colour colour;
  colour.set_r(rgb >> 16);
  colour.set_g((rgb >> 8) & 0xff);
  colour.set_b(rgb & 0xff);
  return colour;
}

}  // namespace

absl::StatusOr<v1::Scenario> BlankScenario(uint32_t tiles, uint32_t players) {
  if (tiles < 1 || tiles > kMaxTiles) {
    return BadInput("a map has from 1 to {} tiles a side, not {}", kMaxTiles,
                    tiles);
  }
  if (players < 1 || players > kMaxPlayers) {
    return BadInput("a scenario has from 1 to {} players, not {}", kMaxPlayers,
                    players);
  }
  v1::Scenario scenario;
  scenario.set_retake_scenario(kScenarioVersion);
  scenario.set_uuid(RandomUuid());
  scenario.mutable_info()->set_name("Untitled");
  scenario.mutable_editor()->set_grid_spacing(kTileMetres);
  for (uint32_t number = 1; number <= players; ++number) {
    (*scenario.mutable_players())[number] = DefaultPlayer(number);
  }
  v1::Lighting& lighting = *scenario.mutable_lighting();
  *lighting.mutable_sun() = ColourFromRgb(0xfff4e0);
  *lighting.mutable_ambient() = ColourFromRgb(0x6e7a8c);
  lighting.set_sun_elevation(45);
  lighting.set_sun_azimuth(315);
  v1::Terrain& terrain = *scenario.mutable_terrain();
  terrain.set_tiles(tiles);
  terrain.set_water_level(-2);
  terrain.mutable_heights()->Resize((tiles + 1) * (tiles + 1), 0);
  terrain.mutable_ground()->Resize(tiles * tiles, v1::GROUND_GRASS);
  return scenario;
}

v1::Player DefaultPlayer(uint32_t number) {
  constexpr std::array<uint32_t, kMaxPlayers> kColours = {
      0x2f6fe4, 0xd93025, 0x2eb85c, 0xf2c81e, 0x22b8c2, 0x9b4dd6,
      0xf28522, 0xe86fb0, 0x1b3a8a, 0x7d1a1a, 0x1c6b38, 0xa88a4a,
      0x9fd4f5, 0x4a2a6e, 0xe8e8e8, 0x404040};
  v1::Player player;
  player.set_name(fmt::format("Player {}", number));
  *player.mutable_colour() =
      ColourFromRgb(kColours[(number - 1) % kMaxPlayers]);
  v1::Resources& stock = *player.mutable_resources();
  stock.set_food(300);
  stock.set_wood(300);
  stock.set_stone(300);
  stock.set_metal(300);
  return player;
}

}  // namespace retake
