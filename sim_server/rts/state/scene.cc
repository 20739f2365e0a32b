#include "sim_server/rts/state/scene.h"

#include "absl/container/flat_hash_map.h"
#include "sim_server/game/scene_parts.h"
#include "sim_server/rts/economy/economy_scene.h"
#include "sim_server/rts/mission/gui_view.h"
#include "sim_server/rts/statics.h"

namespace retake::rts {
namespace {

using FullHealths = absl::flat_hash_map<TemplateKey, Health>;

void DrawTerrain(const Terrain& terrain, v1::Terrain& out) {
  out.set_tiles(terrain.tiles);
  out.set_water_level(FromThousandths(terrain.water_level));
  const std::vector<int32_t>& heights = terrain.heights.values();
  out.mutable_heights()->Add(heights.begin(), heights.end());
  const std::vector<uint8_t>& ground = terrain.ground.values();
  out.mutable_ground()->Add(ground.begin(), ground.end());
}

template <typename Table>
void DrawObject(const Table& table, Row row, const FullHealths& full_healths,
                v1::ObjectColumns& out) {
  const auto found = full_healths.find(table.template_key[row]);
  const Health full = found == full_healths.end() ? 0 : found->second;
  out.add_id(table.id[row]);
  out.add_template_(table.template_key[row]);
  out.add_player(table.player[row]);
  out.add_x(table.position[row].x);
  out.add_z(table.position[row].z);
  out.add_angle(table.angle[row]);
  out.add_health(HealthOf(table.health[row], full));
  out.add_full_health(full);
  out.add_unbuilt(0);
}

void DrawObjects(const State& state, const v1::Scenario& statics,
                 v1::Scene& scene) {
  FullHealths full_healths;
  for (const auto& [name, value] : statics.templates()) {
    full_healths[TemplateKeyOf(name)] = Thousandths(value.health());
  }
  const Units& units = state.units;
  const Sites& sites = state.sites;
  v1::ObjectColumns& entities = *scene.mutable_entities();
  for (Row unit = 0, site = 0;
       unit < RowCount(units) || site < RowCount(sites);) {
    if (site == RowCount(sites) ||
        (unit < RowCount(units) && units.id[unit] < sites.id[site])) {
      DrawObject(units, unit++, full_healths, entities);
    } else {
      DrawObject(sites, site++, full_healths, entities);
    }
  }
  v1::ObjectColumns& nonentities = *scene.mutable_nonentities();
  for (Row row = 0; row < RowCount(state.decorations); ++row) {
    DrawObject(state.decorations, row, full_healths, nonentities);
  }
}

void DrawColour(int32_t colour, v1::Colour& out) {
  out.set_r(colour >> 16 & 0xff);
  out.set_g(colour >> 8 & 0xff);
  out.set_b(colour & 0xff);
}

void DrawLighting(const Lighting& lighting, v1::Lighting& out) {
  DrawColour(lighting.sun, *out.mutable_sun());
  DrawColour(lighting.ambient, *out.mutable_ambient());
  out.set_sun_elevation(FromThousandths(lighting.sun_elevation));
  out.set_sun_azimuth(FromThousandths(lighting.sun_azimuth));
}

void DrawPlayers(const Players& players, const v1::Scenario& statics,
                 v1::Overlay& out) {
  *out.mutable_players() = statics.players();
  for (auto& [number, player] : *out.mutable_players()) {
    const std::optional<Row> row = FindRow(players, number);
    if (!row) continue;
    v1::Resources& stock = *player.mutable_resources();
    stock.set_food(players.food[*row]);
    stock.set_wood(players.wood[*row]);
    stock.set_stone(players.stone[*row]);
    stock.set_metal(players.metal[*row]);
  }
}

void DrawProjectiles(const State& state, v1::Overlay& out) {
  const Projectiles& missiles = state.projectiles;
  for (Row row = 0; row < RowCount(missiles); ++row) {
    const std::optional<Row> unit = FindRow(state.units, missiles.target[row]);
    const Point to = unit ? state.units.position[*unit] : missiles.to[row];
    const Point course = to - missiles.from[row];
    const Tick launch = missiles.launched_at[row];
    const int64_t flight = int64_t{missiles.lands_at[row] - launch} + 1;
    const int64_t flown = std::min<int64_t>(state.tick - launch, flight);
    const Point place = missiles.from[row] + Scaled(course, flown, flight);
    v1::Projectile& missile = *out.add_projectiles();
    missile.set_x(place.x);
    missile.set_z(place.z);
    missile.set_angle(Heading(course));
    missile.set_progress(flown * 100 / flight);
  }
}

}  // namespace

v1::Scene SceneOf(const State& state, const RevisionPtr& revision) {
  const v1::Scenario& statics = revision->unlogged_statics();
  v1::Scene scene;
  DrawTerrain(state.terrain, *scene.mutable_terrain());
  DrawObjects(state, statics, scene);
  v1::Overlay& overlay = *scene.mutable_overlay();
  DrawLighting(state.lighting, *overlay.mutable_lighting());
  DrawPlayers(state.players, statics, overlay);
  Statics rules(revision);
  DrawEconomy(state, rules, scene);
  DrawProjectiles(state, overlay);
  *overlay.mutable_gui() = GuiOf(state, statics);
  *overlay.mutable_regions() = statics.regions();
  AddTemplateViews(statics, scene);
  return scene;
}

}  // namespace retake::rts
