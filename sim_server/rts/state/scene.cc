#include "sim_server/rts/state/scene.h"

#include <algorithm>
#include <array>
#include <span>
#include <string>
#include <type_traits>
#include <vector>

#include "sim_server/game/scene_parts.h"
#include "sim_server/rts/economy/economy_scene.h"
#include "sim_server/rts/mission/gui_view.h"
#include "sim_server/rts/state/type_memo.h"
#include "sim_server/rts/statics.h"

namespace retake::rts {
namespace {

// Makes room for `count` values, and gives the first. They are not yet set.
template <typename T>
T* Lengthen(google::protobuf::RepeatedField<T>* field, size_t count) {
  field->Reserve(count);
  return field->AddNAlreadyReserved(count);
}

void DrawTerrain(const Terrain& terrain, v1::Terrain& out) {
  out.set_tiles(terrain.tiles);
  out.set_water_level(FromThousandths(terrain.water_level));
  std::ranges::copy(terrain.heights.values(),
                    Lengthen(out.mutable_heights(), terrain.heights.size()));
  // Through a block of fixed size, which the compiler widens in vectors.
  constexpr size_t kBlock = 64;
  std::span<const uint8_t> ground = terrain.ground.values();
  int* drawn = Lengthen(out.mutable_ground(), ground.size());
  for (; ground.size() >= kBlock; ground = ground.subspan(kBlock)) {
    std::array<uint8_t, kBlock> block = {};
    std::copy_n(ground.begin(), kBlock, block.begin());
    for (size_t i = 0; i < kBlock; ++i) drawn[i] = block[i];
    drawn += kBlock;
  }
  std::ranges::copy(ground, drawn);
}

// Fills columns of a known length.
class ObjectPainter {
 public:
  ObjectPainter(const State& state, Statics& rules, size_t count,
                v1::ObjectColumns& out)
      : state_(state),
        rules_(rules),
        id_(Lengthen(out.mutable_id(), count)),
        template_key_(Lengthen(out.mutable_template_(), count)),
        player_(Lengthen(out.mutable_player(), count)),
        x_(Lengthen(out.mutable_x(), count)),
        z_(Lengthen(out.mutable_z(), count)),
        angle_(Lengthen(out.mutable_angle(), count)),
        health_(Lengthen(out.mutable_health(), count)),
        full_health_(Lengthen(out.mutable_full_health(), count)) {
    out.mutable_unbuilt()->Resize(count, 0);
  }

  // Puts each row at index_of(row).
  template <typename Table>
  void Draw(const Table& table, auto index_of) {
    TypeMemo<Health> full_healths;
    for (Row row = 0; row < RowCount(table); ++row) {
      const TemplateKey key = table.template_key[row];
      const PlayerNumber player = table.player[row];
      const Health full = full_healths.Get(key, player, [&] {
        return FullHealth(
            key, std::is_same_v<Table, Decorations> ? kNature : player);
      });
      const size_t index = index_of(row);
      id_[index] = table.id[row];
      template_key_[index] = key;
      player_[index] = player;
      x_[index] = table.position[row].x;
      z_[index] = table.position[row].z;
      angle_[index] = table.angle[row];
      health_[index] = HealthOf(table.health[row], full);
      full_health_[index] = full;
    }
  }

 private:
  // 0 for a template that has none, or is gone.
  Health FullHealth(TemplateKey key, PlayerNumber player) {
    if (player != kNature && RowCount(state_.technologies) > 0) {
      const Health improved = rules_.Of(state_, player, key).full_health;
      if (improved != rules_.OfKey(key).full_health) return improved;
    }
    const auto name = rules_.names().find(key);
    if (name == rules_.names().end()) return 0;
    const auto& templates = rules_.revision()->unlogged_statics().templates();
    return Thousandths(templates.at(std::string(name->second)).health());
  }

  const State& state_;
  Statics& rules_;
  uint64_t* id_;
  uint32_t* template_key_;
  uint32_t* player_;
  int32_t* x_;
  int32_t* z_;
  uint32_t* angle_;
  uint32_t* health_;
  uint32_t* full_health_;
};

void DrawObjects(const State& state, Statics& rules, v1::Scene& scene) {
  const std::vector<EntityId>& units = state.units.id;
  const std::vector<EntityId>& sites = state.sites.id.values();
  // Merges the two by id. The last write to a slot is the one that stands.
  std::vector<Row> unit_places(units.size());
  std::vector<Row> site_places(sites.size());
  Row unit = 0;
  Row site = 0;
  while (unit < units.size() && site < sites.size()) {
    unit_places[unit] = site_places[site] = unit + site;
    const Row unit_is_next = Row{units[unit] < sites[site]};
    unit += unit_is_next;
    site += 1 - unit_is_next;
  }
  for (; unit < units.size(); ++unit) unit_places[unit] = unit + site;
  for (; site < sites.size(); ++site) site_places[site] = unit + site;

  ObjectPainter entities(state, rules, units.size() + sites.size(),
                         *scene.mutable_entities());
  entities.Draw(state.units, [&](Row row) { return unit_places[row]; });
  entities.Draw(state.sites, [&](Row row) { return site_places[row]; });
  ObjectPainter(state, rules, RowCount(state.decorations),
                *scene.mutable_nonentities())
      .Draw(state.decorations, [](Row row) { return row; });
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

v1::Scene SceneOf(const State& state, Statics& rules) {
  const v1::Scenario& statics = rules.revision()->unlogged_statics();
  v1::Scene scene;
  DrawTerrain(state.terrain, *scene.mutable_terrain());
  DrawObjects(state, rules, scene);
  v1::Overlay& overlay = *scene.mutable_overlay();
  DrawLighting(state.lighting, *overlay.mutable_lighting());
  DrawPlayers(state.players, statics, overlay);
  DrawEconomy(state, rules, scene);
  DrawProjectiles(state, overlay);
  *overlay.mutable_gui() = GuiOf(state, statics);
  *overlay.mutable_regions() = statics.regions();
  AddTemplateViews(statics, scene);
  return scene;
}

}  // namespace retake::rts
