#include "sim_server/rts/edits/authored.h"

#include <fmt/format.h>

#include "sim_server/rts/economy/players.h"

namespace retake::rts {
namespace {

int32_t PackColour(const v1::Colour& colour) {
  return (colour.r() & 0xff) << 16 | (colour.g() & 0xff) << 8 |
         (colour.b() & 0xff);
}

template <typename Table>
void AppendObject(Table& table, EntityId id, const v1::Entity& entity) {
  const Row row = AppendRow(table, id);
  Edit(table.template_key)[row] = TemplateKeyOf(entity.template_());
  Edit(table.player)[row] = entity.player();
  Edit(table.position)[row] = AuthoredPlace(entity);
  Edit(table.angle)[row] = AngleFromDegrees(entity.angle());
  Edit(table.health)[row] = AuthoredHealth(entity.health());
}

Players InitialPlayers(Statics& statics) {
  Players players;
  for (uint32_t number = 1; number <= kMaxPlayers; ++number) {
    if (!statics.HasPlayer(number)) continue;
    const Row row = AppendRow(players, number);
    const auto& slice =
        statics.data().Read(fmt::format("players.{}.resources", number));
    const auto player = slice.players().find(number);
    if (player == slice.players().end()) continue;
    const v1::Resources& stock = player->second.resources();
    players.food[row] = stock.food();
    players.wood[row] = stock.wood();
    players.stone[row] = stock.stone();
    players.metal[row] = stock.metal();
  }
  return players;
}

void GrantStartingTechnologies(State& state, Statics& statics) {
  for (const uint64_t number : state.players.id) {
    const auto& slice =
        statics.data().Read(fmt::format("players.{}.technologies", number));
    for (const std::string& name : PlayerIn(slice, number).technologies()) {
      GrantTechnology(state, number, TechnologyKeyOf(name), 0);
    }
  }
}

}  // namespace

Terrain AuthoredTerrain(const v1::Terrain& terrain) {
  Terrain result;
  result.tiles = terrain.tiles();
  result.water_level = Thousandths(terrain.water_level());
  result.heights.Edit().assign(terrain.heights().begin(),
                               terrain.heights().end());
  result.ground.Edit().assign(terrain.ground().begin(), terrain.ground().end());
  return result;
}

Lighting AuthoredLighting(const v1::Lighting& lighting) {
  return {PackColour(lighting.sun()), PackColour(lighting.ambient()),
          Thousandths(lighting.sun_elevation()),
          Thousandths(lighting.sun_azimuth())};
}

Health AuthoredHealth(double hit_points) {
  return hit_points > 0 ? std::max(1, Thousandths(hit_points)) : kUnharmed;
}

void Arrivals::Add(EntityId id, const v1::Entity& entity, v1::Kind kind) {
  if (kind == v1::KIND_UNIT) {
    AppendObject(units, id, entity);
  } else if (kind == v1::KIND_DECORATION) {
    AppendObject(decorations, id, entity);
  } else {
    AppendObject(sites, id, entity);
  }
}

void Arrivals::Enter(State& state) const {
  InsertRows(state.units, units);
  InsertRows(state.sites, sites);
  InsertRows(state.decorations, decorations);
}

State InitialState(Statics& statics) {
  const Revision& revision = *statics.revision();
  State state;
  state.terrain = AuthoredTerrain(revision.terrain());
  state.lighting = AuthoredLighting(revision.lighting());
  state.players = InitialPlayers(statics);
  GrantStartingTechnologies(state, statics);
  Arrivals arrivals;
  for (const auto& object : revision.entities().rows()) {
    const TemplateKey key = TemplateKeyOf(object->entity.template_());
    arrivals.Add(object->id, object->entity, statics.OfKey(key).kind);
  }
  for (const auto& object : revision.nonentities().rows()) {
    arrivals.Add(object->id, object->entity, v1::KIND_DECORATION);
  }
  arrivals.Enter(state);
  return state;
}

}  // namespace retake::rts
