#include <fmt/format.h>

#include <array>
#include <functional>
#include <random>

#include "sim_server/rts/examples/battle.h"
#include "tests/rts/play.h"

namespace retake::rts {
namespace {

using testing::Contains;
using testing::Key;

std::string FieldOf(const Play& play, EntityId id, std::string_view name) {
  return play.Fields().at(fmt::format("entities.{}.{}", Hex(id), name));
}

EntityId LowestId(const v1::Scenario& scenario, std::string_view template_name,
                  uint32_t player) {
  EntityId first = ~EntityId{0};
  for (const auto& [uuid, entity] : scenario.entities()) {
    if (entity.template_() == template_name && entity.player() == player) {
      first = std::min(first, EntityIdOf(uuid));
    }
  }
  return first;
}

TEST(PatchTest, AnEditWithNoEffectOnPlayGivesTheHashOfAFreshRun) {
  using Change = std::function<void(v1::Scenario&)>;
  const Assault& assault = AssaultOnTheFord();
  const EntityId worker = LowestId(assault.scenario, "worker", 1);
  const EntityId house = LowestId(assault.scenario, "house", 1);
  const std::vector<Change> changes = {
      [](auto& s) { SetHeights(s, 92, 92, 108, 108, 30'000); },
      [](auto& s) { s.mutable_terrain()->set_ground(0, v1::GROUND_LAVA); },
      [](auto& s) { Put(s, "tree", 0, 3, 380); },
      [](auto& s) { Put(s, "flowers", 0, 170, 192); },
      [](auto& s) { Put(s, "cavalry", 1, 100, 100); },
      [](auto& s) { s.mutable_lighting()->set_sun_elevation(5); },
      [&](auto& s) { Authored(s, worker).set_x(50); },
      [&](auto& s) { Authored(s, worker).set_angle(77); },
      [&](auto& s) { Authored(s, worker).set_health(7); },
      [&](auto& s) { Authored(s, worker).set_template_("archer"); },
      [&](auto& s) { Authored(s, house).set_template_("worker"); },
      [&](auto& s) { Authored(s, house).set_player(0); },
      [&](auto& s) { Delete(s, house); }};
  Play original(assault.scenario);
  original.Give(assault.order);
  original.Run(300);
  const uint64_t hash = original.Hash();
  for (size_t i = 0; i < changes.size(); ++i) {
    v1::Scenario edited = assault.scenario;
    changes[i](edited);
    Play fresh(edited);
    fresh.Give(assault.order);
    fresh.Run(300);
    const std::unique_ptr<World> patched = Must(original.world->Clone());
    Must(patched->Patch(fresh.revision));
    EXPECT_EQ(Must(patched->Hash()), fresh.Hash()) << i;
    EXPECT_NE(fresh.Hash(), hash) << i;
  }
  EXPECT_EQ(original.Hash(), hash);
}

TEST(PatchTest, ATreeInAFarCornerChangesNoOtherEntityInTenMinutesOfBattle) {
  Battle battle = MakeBattle({.units = 160, .trees = 200, .toughness = 16});
  // Trees among the soldiers keep the pathfinder busy too.
  const int middle = battle.scenario.terrain().tiles() * kTileMetres / 2;
  for (int i = -4; i <= 4; ++i) {
    Put(battle.scenario, "tree", 0, middle + i % 3 * 4, middle + i * 5);
  }
  Play plain(battle.scenario);
  const EntityId tree = Put(battle.scenario, "tree", 0, 2, 2);
  Play planted(battle.scenario);
  for (Play* play : {&plain, &planted}) {
    play->orders = battle.orders;
    play->Run(6000);
  }
  EXPECT_GT(plain.events.size(), 40);
  EXPECT_GT(plain.events.back().tick(), 5700);
  EXPECT_FALSE(plain.AllIdle());
  auto fields = planted.Fields();
  EXPECT_EQ(
      std::erase_if(fields,
                    [&](const auto& field) {
                      return field.first.starts_with("entities." + Hex(tree));
                    }),
      5);
  EXPECT_TRUE(fields == plain.Fields());
}

TEST(PatchTest, StaticEditsChangeNoHashButShowAtOnce) {
  v1::Scenario scenario = Meadow();
  const EntityId unit = Put(scenario, "spearman", 1, 10, 10);
  Play play(scenario);
  play.Run(1);
  const uint64_t hash = play.Hash();
  TemplateOf(scenario, "spearman").set_health(500);
  TemplateOf(scenario, "spearman").set_speed(10);
  scenario.mutable_players()->at(1).mutable_resources()->set_food(12'345);
  play.Patch(scenario);
  EXPECT_EQ(play.Hash(), hash);
  EXPECT_EQ(play.HealthOf(unit), 500'000);
  play.Give(Move({unit}, 100, 10));
  play.Run(10);
  EXPECT_THAT(play.PlaceOf(unit), IsNear(20, 10, 0.01));
}

TEST(PatchTest, WhatHappenedInPlayIsKept) {
  v1::Scenario scenario = Meadow();
  const EntityId walker = Put(scenario, "spearman", 1, 10, 10);
  const EntityId dead = Put(scenario, "spearman", 1, 10, 30);
  const EntityId wounded = Put(scenario, "spearman", 1, 10, 50);
  Play play(scenario);
  play.Give(Move({walker}, 30, 10));
  play.Run(100);
  play.Intervene(fmt::format("remove {{id: {}}}", dead));
  play.Intervene(fmt::format("update {{id: {} health: 100}}", wounded));
  play.Intervene(
      "brush {tool: TOOL_RAISE at {x: 80 z: 80} radius: 12 amount: 2}");
  Authored(scenario, walker).set_z(90);
  Authored(scenario, dead).set_z(70);
  Authored(scenario, wounded).set_health(50);
  SetHeights(scenario, 80, 80, 80, 80, 500);
  play.Patch(scenario);
  EXPECT_THAT(play.PlaceOf(walker), IsNear(30, 10, 0.1));
  EXPECT_FALSE(play.Has(dead));
  EXPECT_EQ(play.HealthOf(wounded), 30'000);
  EXPECT_EQ(play.Snapshot().terrain.field().Corner(20, 20), 2500);
}

TEST(PatchTest, PlayGoesOnWithoutItsTemplatesPlayersAndHalfItsMap) {
  v1::Scenario scenario = Meadow();
  const std::vector<EntityId> squad = PutSquad(scenario, 1, 10, 10, 5);
  Play play(scenario);
  for (const std::string name : {"archer", "cavalry", "tower", "worker"}) {
    play.Intervene(fmt::format(
        "add {{uuid: '{}' entity {{template: '{}' player: 2 x: 126 z: {}}}}}",
        UuidFromName(name), name, name.size() * 10));
  }
  play.Give(AttackMove(squad, 120, 60));
  play.Run(200);
  scenario.mutable_templates()->erase("archer");
  scenario.mutable_players()->erase(2);
  TemplateOf(scenario, "cavalry").set_kind(v1::KIND_BUILDING);
  TemplateOf(scenario, "tower") = TemplateOf(scenario, "worker");
  *scenario.mutable_terrain() = EmptyMap("Small", 8).terrain();
  play.Patch(scenario);
  play.reads.clear();
  play.Run(200);
  EXPECT_THAT(play.reads, Contains(Key("templates.*")));
  EXPECT_THAT(play.PlaceOf(EntityIdOf(UuidFromName("archer"))),
              IsNear(32, 32, 0));
  EXPECT_TRUE(play.AllIdle());
  EXPECT_EQ(Must(play.world->Render()).terrain().tiles(), 8);
}

TEST(InterveneTest, AddsAndUpdatesAsTheScenarioWould) {
  v1::Scenario scenario = Meadow();
  Play play(scenario);
  for (const std::string name : {"archer", "house", "bush"}) {
    const std::string uuid = UuidFromName(name);
    const std::string add = fmt::format(
        "add {{uuid: '{}' entity {{template: '{}' x: 20 z: 30 angle: 45}}}}",
        uuid, name);
    play.Intervene(add);
    (name == "bush" ? *scenario.mutable_nonentities()
                    : *scenario.mutable_entities())[uuid] =
        EditFrom(add).add().entity();
  }
  EXPECT_EQ(play.Hash(), Play(scenario).Hash());
  const EntityId archer = EntityIdOf(UuidFromName("archer"));
  play.Intervene(fmt::format(
      "update {{id: {} to {{x: 1.5 z: 2}} angle: 90 player: 2 health: 9}}",
      archer));
  EXPECT_EQ(FieldOf(play, archer, "template"), "archer");
  EXPECT_EQ(FieldOf(play, archer, "position"), "1.5,2");
  EXPECT_EQ(FieldOf(play, archer, "angle"), "90.000");
  EXPECT_EQ(FieldOf(play, archer, "player"), "2");
  EXPECT_EQ(FieldOf(play, archer, "health"), "9");
}

TEST(InterveneTest, ARunOfThemGivesWhatEachAloneDoes) {
  Play together(Meadow());
  Play singly(Meadow());
  const std::array kinds = {"archer", "house", "bush", "tree"};
  std::mt19937 dice(1);
  for (int edit = 1; edit <= 2000; ++edit) {
    const std::string uuid = UuidFromName(std::to_string(dice() % 40));
    const uint32_t x = 20 + dice() % 30;
    const std::array edits = {
        fmt::format("add {{uuid: '{}' entity {{template: '{}' x: {} z: 30}}}}",
                    uuid, kinds[dice() % 4], x),
        fmt::format("update {{id: {} to {{x: {} z: 32}}}}", EntityIdOf(uuid),
                    x),
        fmt::format("remove {{id: {}}}", EntityIdOf(uuid))};
    const std::string& chosen = edits[dice() % 4 % 3];
    together.Intervene(chosen);
    singly.Intervene(chosen);
    const uint64_t hash = singly.Hash();
    if (edit % 25 != 0) continue;
    ASSERT_EQ(together.Hash(), hash) << edit;
    ASSERT_EQ(together.events.size(), singly.events.size()) << edit;
  }
  EXPECT_THAT(singly.events.size(),
              testing::AllOf(testing::Gt(500), testing::Lt(1500)));
}

TEST(InterveneTest, OneThatNoLongerFitsChangesNothing) {
  v1::Scenario scenario = Meadow();
  const EntityId unit = Put(scenario, "spearman", 1, 10, 10);
  Play play(scenario);
  const uint64_t hash = play.Hash();
  const auto add = [](std::string_view uuid, std::string_view entity) {
    return fmt::format("add {{uuid: '{}' entity {{{}}}}}", uuid, entity);
  };
  const std::string fresh = UuidFromName("fresh");
  for (const std::string& edit : std::vector<std::string>{
           add(fresh, "template: 'dragon'"),
           add(fresh, "template: 'tree' x: 100000"),
           add(fresh, "template: 'archer' player: 5"),
           add(scenario.entities().begin()->first, "template: 'tree'"),
           fmt::format("update {{id: {} to {{z: -1}} health: 1}}", unit),
           fmt::format("update {{id: {} player: 300}}", unit),
           "update {id: 7 health: 1}", "remove {id: 7}",
           "brush {tool: TOOL_RAISE at {x: 129} radius: 50 amount: 9}"}) {
    play.Intervene(edit);
    EXPECT_EQ(play.Hash(), hash) << edit;
  }
  EXPECT_THAT(play.reads, Contains(Key("templates.dragon!look")));
}

}  // namespace
}  // namespace retake::rts
