#include "tests/rts/play.h"

#include <google/protobuf/text_format.h>

#include <algorithm>
#include <stdexcept>

#include "sim_server/game/validation.h"
#include "sim_server/rts/edits/objects.h"
#include "sim_server/rts/rts_game.h"
#include "sim_server/rts/state/codec.h"

namespace retake::rts {
namespace {

std::string UuidOf(const v1::Scenario& scenario, EntityId id) {
  for (const auto& entry : scenario.entities()) {
    if (EntityIdOf(entry.first) == id) return entry.first;
  }
  throw std::out_of_range("no such entity");
}

v1::Order OrderFor(const std::vector<EntityId>& units) {
  v1::Order order;
  order.set_player(1);
  order.mutable_entities()->Add(units.begin(), units.end());
  return order;
}

}  // namespace

const Game& TheGame() {
  static const std::unique_ptr<Game> game = MakeGame();
  return *game;
}

RevisionPtr Admitted(const v1::Scenario& scenario) {
  RevisionPtr revision = Revision::From(scenario);
  Must(Validate(*revision, nullptr, TheGame()));
  return revision;
}

v1::Scenario Meadow() { return EmptyMap("Meadow", 32); }

EntityId Put(v1::Scenario& scenario, std::string_view template_name,
             uint32_t player, int x, int z, int degrees) {
  return AddObject(scenario, template_name, player, Metres(x, z), degrees);
}

std::vector<EntityId> PutSquad(v1::Scenario& scenario, uint32_t player, int x,
                               int z, int count) {
  std::vector<EntityId> squad(count);
  for (int i = 0; i < count; ++i) {
    squad[i] = Put(scenario, "spearman", player, x + i / 5 * 2, z + i % 5 * 2);
  }
  return squad;
}

v1::Entity& Authored(v1::Scenario& scenario, EntityId id) {
  return scenario.mutable_entities()->at(UuidOf(scenario, id));
}

void Delete(v1::Scenario& scenario, EntityId id) {
  scenario.mutable_entities()->erase(UuidOf(scenario, id));
}

v1::Template& TemplateOf(v1::Scenario& scenario, const std::string& name) {
  return scenario.mutable_templates()->at(name);
}

void SetHeights(v1::Scenario& scenario, int west, int south, int east,
                int north, int32_t height_mm) {
  v1::Terrain& terrain = *scenario.mutable_terrain();
  for (int z = south / kTileMetres; z <= north / kTileMetres; ++z) {
    for (int x = west / kTileMetres; x <= east / kTileMetres; ++x) {
      terrain.set_heights(z * (terrain.tiles() + 1) + x, height_mm);
    }
  }
}

v1::Order Move(const std::vector<EntityId>& units, double x, double z) {
  v1::Order order = OrderFor(units);
  order.mutable_move()->set_x(x);
  order.mutable_move()->set_z(z);
  return order;
}

v1::Order AttackMove(const std::vector<EntityId>& units, double x, double z) {
  v1::Order order = OrderFor(units);
  order.mutable_attack_move()->set_x(x);
  order.mutable_attack_move()->set_z(z);
  return order;
}

v1::Order Attack(const std::vector<EntityId>& units, EntityId target) {
  v1::Order order = OrderFor(units);
  order.mutable_attack()->set_target(target);
  return order;
}

v1::WorldEdit EditFrom(const std::string& text) {
  v1::WorldEdit edit;
  if (!google::protobuf::TextFormat::ParseFromString(text, &edit)) {
    throw std::invalid_argument(text);
  }
  return edit;
}

const Assault& AssaultOnTheFord() {
  static const Assault assault = [] {
    const v1::Scenario scenario = Must(TheGame().Example("river-crossing"));
    std::vector<EntityId> army;
    for (const auto& [uuid, entity] : scenario.entities()) {
      if (entity.player() == 1 && entity.x() > 110) {
        army.push_back(EntityIdOf(uuid));
      }
    }
    return Assault{scenario, AttackMove(army, 260, 192)};
  }();
  return assault;
}

Play::Play(const v1::Scenario& scenario)
    : revision(Admitted(scenario)),
      world(Must(TheGame().Init(revision, {.reads = &reads}))) {}

void Play::Give(const v1::Order& order) {
  v1::Input& input = orders.emplace_back();
  input.set_tick(world->tick());
  *input.mutable_order() = order;
}

void Play::Run(Tick ticks) {
  Must(world->Step(ticks, orders, {&reads, &events}));
}

void Play::Intervene(const std::string& edit) {
  Must(world->Intervene(EditFrom(edit), {&reads, &events}));
}

void Play::Patch(const v1::Scenario& scenario) {
  revision = Admitted(scenario);
  Must(world->Patch(revision));
}

State Play::Snapshot() const { return Must(LoadState(Must(world->Save()))); }

std::map<std::string, std::string> Play::Fields() const {
  std::map<std::string, std::string> fields;
  for (const v1::Field& field : Must(world->Fields())) {
    fields[field.name()] = field.value();
  }
  return fields;
}

bool Play::Has(EntityId id) const {
  State state = Snapshot();
  return HasObject(state, id);
}

Point Play::PlaceOf(EntityId id) const {
  State state = Snapshot();
  Point place = {-1, -1};
  WithObject(state, id,
             [&](const auto& table, Row row) { place = table.position[row]; });
  return place;
}

uint32_t Play::HealthOf(EntityId id) const {
  const v1::ObjectColumns entities = Must(world->Render()).entities();
  const auto found = std::find(entities.id().begin(), entities.id().end(), id);
  return found == entities.id().end()
             ? 0
             : entities.health(found - entities.id().begin());
}

bool Play::AllIdle() const {
  const Units units = Snapshot().units;
  for (Row row = 0; row < RowCount(units); ++row) {
    if (units.task[row] != Task::kIdle || units.target[row] != 0 ||
        units.gait[row] != Gait::kHalted) {
      return false;
    }
  }
  return true;
}

}  // namespace retake::rts
