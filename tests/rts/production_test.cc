#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>

#include "sim_server/rts/economy/players.h"
#include "sim_server/rts/stats.h"
#include "tests/rts/settlement.h"

namespace retake::rts {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::IsEmpty;
using ::testing::Key;
using ::testing::Not;
using ::testing::Pair;

v1::Overlay OverlayIn(const Play& play) {
  return Must(play.world->Render()).overlay();
}

TEST(TrainingTest, UnitsArePaidAtTheOrderAndAppearInTurnBesideTheBuilding) {
  v1::Scenario scenario = MeadowWithStock(130);
  const EntityId barracks = Put(scenario, "barracks", 1, 50, 50);
  Play play(scenario);
  play.Give(Tell({barracks}, "train {template: 'spearman' count: 3}"));
  play.Run(60);
  EXPECT_THAT(StockIn(play), ElementsAre(30, 50, 130, 130));
  EXPECT_THAT(SkipReasons(play),
              ElementsAre("it costs 50 food, and the player has 30"));
  const v1::Overlay overlay = OverlayIn(play);
  ASSERT_EQ(overlay.jobs_size(), 2);
  EXPECT_EQ(overlay.jobs(0).template_(), "spearman");
  EXPECT_EQ(overlay.jobs(0).progress(), 50);
  EXPECT_EQ(overlay.jobs(1).progress(), 0);
  play.Run(200);
  EXPECT_THAT(Reported(play, v1::Event::TYPE_CREATED),
              ElementsAre("120 spearman: trained", "240 spearman: trained"));
  for (const uint64_t ordinal : {1, 2}) {
    EXPECT_THAT(play.PlaceOf(HashCombine(barracks, ordinal)),
                IsNear(50, 58, 4));
  }
}

TEST(TrainingTest, AQueueIsRefundedByStopByRemovalAndByANewOwner) {
  v1::Scenario scenario = MeadowWithStock(200);
  const EntityId barracks = Put(scenario, "barracks", 1, 50, 50);
  for (const std::string& edit :
       {std::string(), fmt::format("remove {{id: {}}}", barracks),
        fmt::format("update {{id: {} player: 2}}", barracks)}) {
    Play play(scenario);
    play.Give(Tell({barracks}, "train {template: 'archer' count: 2}"));
    play.Run(50);
    if (edit.empty()) {
      play.Give(Tell({barracks}, "stop {}"));
    } else {
      play.Intervene(edit);
    }
    play.Run(100);
    EXPECT_THAT(StockIn(play), ElementsAre(200, 200, 200, 200)) << edit;
    EXPECT_THAT(play.Snapshot().units.id, IsEmpty()) << edit;
  }
}

TEST(TrainingTest, AUnitWaitsAtThePopulationLimitUntilThereIsHousing) {
  v1::Scenario scenario = MeadowWithStock(5000);
  TemplateOf(scenario, "spearman").set_build_time(0.5);
  scenario.mutable_players()->at(1).set_population_limit(12);
  const EntityId barracks = Put(scenario, "barracks", 1, 50, 50);
  Play play(scenario);
  play.Give(Tell({barracks}, "train {template: 'spearman' count: 15}"));
  play.Run(100);
  EXPECT_EQ(OverlayIn(play).standings().at(1).population(), 10);
  EXPECT_EQ(OverlayIn(play).jobs(0).progress(), 100);
  Put(scenario, "house", 1, 20, 20);
  play.Patch(scenario);
  play.Run(100);
  EXPECT_EQ(play.Snapshot().units.id.size(), 12);
}

TEST(ResearchTest, PrerequisitesComeFirstAndNothingIsResearchedTwice) {
  v1::Scenario scenario = MeadowWithStock(2000);
  const EntityId centre = Put(scenario, "town_centre", 1, 50, 50);
  const EntityId soldier = Put(scenario, "spearman", 1, 20, 20);
  const EntityId stranger = Put(scenario, "spearman", 2, 120, 120);
  Play play(scenario);
  const auto research = [&](std::string_view name) {
    play.Give(
        Tell({centre}, fmt::format("research {{technology: '{}'}}", name)));
  };
  for (const char* name : {"city_age", "forging", "town_age", "town_age"})
    research(name);
  play.Run(450);
  research("town_age");
  research("city_age");
  play.Run(600);
  EXPECT_THAT(SkipReasons(play),
              ElementsAre("\"town_age\" must be researched first",
                          "the subject cannot research \"forging\"",
                          "\"town_age\" is in a queue already",
                          "the player has \"town_age\" already"));
  EXPECT_THAT(Reported(play, v1::Event::TYPE_RESEARCHED),
              ElementsAre("450 town_age: ", "1050 city_age: "));
  EXPECT_THAT(StockIn(play), ElementsAre(1000, 1700, 1700, 1700));
  EXPECT_THAT(OverlayIn(play).players().at(1).technologies(),
              ElementsAre("town_age", "city_age"));
  EXPECT_EQ(play.HealthOf(soldier), 144'000);
  EXPECT_EQ(play.HealthOf(stranger), 120'000);
}

TEST(ResearchTest, AStartingTechnologyActsInPlayAndFollowsEdits) {
  v1::Scenario scenario = Meadow();
  scenario.mutable_players()->at(1).add_technologies("boots");
  scenario.mutable_players()->at(1).set_civilisation("nomads");
  v1::Modifier& boots = *(*(*scenario.mutable_civilisations())["nomads"]
                               .mutable_technologies())["boots"]
                             .add_modifiers();
  boots.set_stat(v1::STAT_SPEED);
  boots.set_multiply(2);
  const EntityId unit = Put(scenario, "spearman", 1, 10, 10);
  Play play(scenario);
  play.Give(Move({unit}, 120, 10));
  play.Run(50);
  EXPECT_THAT(play.PlaceOf(unit), IsNear(46, 10, 0.1));
  scenario.mutable_civilisations()->erase("nomads");
  play.Patch(scenario);
  play.Run(50);
  EXPECT_THAT(play.PlaceOf(unit), IsNear(64, 10, 0.1));
  EXPECT_THAT(play.reads, Contains(Key("civilisations.nomads.technologies.*")));
}

TEST(ResearchTest, ModifiersGiveOneResultInAnyOrder) {
  v1::Template source;
  source.set_health(0.007);
  source.add_classes("soldier");
  std::array<v1::Modifier, 4> modifiers;
  for (v1::Modifier& modifier : modifiers) modifier.set_stat(v1::STAT_HEALTH);
  modifiers[0].set_multiply(0.5);
  modifiers[1].set_multiply(10);
  modifiers[1].add_affects("soldier");
  modifiers[2].set_add(1);
  modifiers[2].add_affects("guard");
  modifiers[3].set_add(500);
  modifiers[3].add_affects("worker");
  std::vector<const v1::Modifier*> order;
  order.reserve(modifiers.size());
  for (const v1::Modifier& modifier : modifiers) order.push_back(&modifier);
  do {
    EXPECT_EQ(CompileStats("guard", source, order).full_health, 1040);
  } while (std::next_permutation(order.begin(), order.end()));
}

TEST(ResearchTest, ATechnologyIsReadWhenOrderedAndItsModifiersOnceResearched) {
  v1::Scenario scenario = MeadowWithStock(500);
  const EntityId store = Put(scenario, "storehouse", 1, 50, 50);
  Put(scenario, "worker", 1, 20, 20);
  Play play(scenario);
  play.Run(10);
  play.Give(Tell({store}, "research {technology: 'baskets'}"));
  play.Run(300);
  std::erase_if(play.reads, [](const auto& read) {
    return !read.first.starts_with("civilisations");
  });
  EXPECT_THAT(
      play.reads,
      ElementsAre(
          Pair("civilisations.default.technologies.baskets!look!modifiers", 11),
          Pair("civilisations.default.technologies.baskets.modifiers", 261)));
}

TEST(DiplomacyTest, AStanceTakenInPlayOverridesOnlyItsOwnPair) {
  v1::Scenario scenario = Meadow();
  (*scenario.mutable_players())[3].set_name("Third");
  (*(*scenario.mutable_diplomacy())[1].mutable_towards())[3] = v1::STANCE_ALLY;
  const Play play(scenario);
  State state = play.Snapshot();
  Statics statics(play.revision);
  SetStance(state, 1, 2, v1::STANCE_NEUTRAL);
  EXPECT_EQ(RelationsOf(state, statics, 1).enemies, 0);
  EXPECT_EQ(RelationsOf(state, statics, 1).allies, MaskOf(1) | MaskOf(3));
  EXPECT_EQ(RelationsOf(state, statics, 2).enemies, MaskOf(1) | MaskOf(3));
  SetStance(state, 1, 3, v1::STANCE_ENEMY);
  EXPECT_EQ(RelationsOf(state, statics, 1).enemies, MaskOf(3));
  EXPECT_EQ(RelationsOf(state, statics, 1).allies, MaskOf(1));
}

TEST(ConquestTest, APlayerLastsWhileItHasAUnitOrCanTrainOne) {
  v1::Scenario scenario = MeadowWithStock(0);
  scenario.set_victory(v1::VICTORY_CONQUEST);
  Put(scenario, "spearman", 2, 120, 120);
  const EntityId barracks = Put(scenario, "barracks", 1, 20, 20);
  const EntityId house = Put(scenario, "house", 1, 40, 20);
  Play play(scenario);
  play.Run(20);
  EXPECT_THAT(play.events, IsEmpty());
  play.Intervene(fmt::format("remove {{id: {}}}", barracks));
  play.Run(20);
  play.Give(Tell({house}, "stop {}"));
  play.Run(20);
  EXPECT_THAT(Reported(play, v1::Event::TYPE_VICTORY),
              ElementsAre("21 : has no enemy left"));
  EXPECT_EQ(Reported(play, v1::Event::TYPE_DEFEAT).size(), 1);
  EXPECT_EQ(OverlayIn(play).standings().at(1).fate(), v1::FATE_DEFEATED);
  EXPECT_EQ(OverlayIn(play).standings().at(2).fate(), v1::FATE_WON);
  EXPECT_THAT(SkipReasons(play), ElementsAre("the player is defeated"));
}

Play BusyVillage() {
  v1::Scenario scenario = MeadowWithStock(1000);
  scenario.set_victory(v1::VICTORY_CONQUEST);
  TemplateOf(scenario, "tree").mutable_supply()->set_amount(12);
  SetHeights(scenario, 20, 84, 24, 88, 3000);
  Put(scenario, "worker", 2, 124, 124);
  Put(scenario, "wall", 1, 64, 50, 90);
  const EntityId centre = Put(scenario, "town_centre", 1, 40, 50);
  const EntityId store = Put(scenario, "storehouse", 1, 20, 20);
  std::vector<EntityId> trees(6);
  std::vector<EntityId> workers(6);
  for (int i = 0; i < 6; ++i) {
    trees[i] = Put(scenario, "tree", 0, 74, 44 + i * 3);
    workers[i] = Put(scenario, "worker", 1, 30 + i * 2, 66);
  }
  Play play(scenario);
  play.Give(GatherFrom({workers.begin() + 2, workers.end()}, trees[0]));
  play.Give(BuildAt({workers[0], workers[1]}, "farm", 24, 80));
  play.Give(Tell({centre}, "train {template: 'worker' count: 5}"));
  play.Give(Tell({store}, "research {technology: 'iron_axes'}"));
  return play;
}

TEST(EconomyDeterminismTest, ARestoredWorldStepsAndReadsAlikeAtEveryTick) {
  Play play = BusyVillage();
  for (int tick = 0; tick < 700; ++tick) {
    const auto restored =
        Must(TheGame().Load(Must(play.world->Save()), play.revision));
    ReadLog cold_reads;
    Must(restored->Step(1, play.orders, {.reads = &cold_reads}));
    play.reads.clear();
    play.Run(1);
    ASSERT_EQ(Must(restored->Hash()), play.Hash()) << tick;
    ASSERT_EQ(cold_reads, play.reads) << tick;
  }
  EXPECT_THAT(SkipReasons(play), IsEmpty());
  EXPECT_GT(StockIn(play)[1], 900);
  EXPECT_THAT(play.Snapshot().technologies.id.values(), Not(IsEmpty()));
}

TEST(EconomyDeterminismTest, ADamagedStateIsRefusedOrSafeToStep) {
  Play play = BusyVillage();
  play.Run(320);
  const std::string bytes = Must(play.world->Save());
  const size_t terrain_bytes = 33 * 33 * 4 + 32 * 32;
  for (size_t i = terrain_bytes; i < bytes.size(); ++i) {
    std::string damaged = bytes;
    damaged[i] = static_cast<char>(damaged[i] ^ (i % 2 == 0 ? 0x01 : 0xff));
    const auto world = TheGame().Load(damaged, play.revision);
    if (!world.ok()) continue;
    EXPECT_TRUE((*world)->Step(3, {}, {}).ok());
    EXPECT_TRUE((*world)->Render().ok());
  }
}

}  // namespace
}  // namespace retake::rts
