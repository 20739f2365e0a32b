#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "tests/rts/settlement.h"

namespace retake::rts {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;

TEST(GatheringTest, AWorkerReturnsFullLoadsToTheNearestStore) {
  v1::Scenario scenario = MeadowWithStock(0);
  Put(scenario, "storehouse", 1, 30, 30);
  Put(scenario, "storehouse", 1, 110, 110);
  Put(scenario, "storehouse", 2, 54, 30);
  const EntityId worker = Put(scenario, "worker", 1, 44, 30);
  const EntityId bush = Put(scenario, "berry_bush", 0, 46, 30);
  Play play(scenario);
  play.Give(GatherFrom({worker}, bush));
  play.Run(100);
  EXPECT_EQ(play.Fields().at("labours." + Hex(worker) + ".load"), "10");
  EXPECT_THAT(StockIn(play), ElementsAre(0, 0, 0, 0));
  play.Run(35);
  EXPECT_THAT(StockIn(play), ElementsAre(10, 0, 0, 0));
  play.Run(170);
  EXPECT_THAT(StockIn(play), ElementsAre(20, 0, 0, 0));
}

TEST(GatheringTest, ACrowdFellsAWholeWoodAndLosesNothing) {
  v1::Scenario scenario = MeadowWithStock(0);
  TemplateOf(scenario, "tree").mutable_supply()->set_amount(23);
  Put(scenario, "storehouse", 1, 30, 60);
  Put(scenario, "wall", 1, 44, 62, 90);
  std::vector<EntityId> trees(16);
  std::vector<EntityId> workers(16);
  for (int i = 0; i < 16; ++i) {
    trees[i] = Put(scenario, "tree", 0, 60 + i % 4 * 2, 60 + i / 4 * 2);
    workers[i] = Put(scenario, "worker", 1, 20 + i * 2, 40);
  }
  const EntityId far_tree = Put(scenario, "tree", 0, 124, 124);
  Play play(scenario);
  play.Give(GatherFrom(workers, trees[5]));
  play.Run(1500);
  EXPECT_THAT(StockIn(play), ElementsAre(0, 16 * 23, 0, 0));
  for (const EntityId tree : trees) EXPECT_FALSE(play.Has(tree));
  EXPECT_TRUE(play.Has(far_tree));
  EXPECT_TRUE(play.AllIdle());
  EXPECT_THAT(play.Snapshot().labours.id, IsEmpty());
  EXPECT_THAT(play.Snapshot().supplies.id, IsEmpty());
}

TEST(GatheringTest, AnUnreachableSupplyIsSwappedForOneNearby) {
  v1::Scenario scenario = MeadowWithStock(0);
  SetHeights(scenario, 60, 0, 72, 128, -9000);
  Put(scenario, "storehouse", 1, 30, 30);
  const EntityId worker = Put(scenario, "worker", 1, 40, 30);
  const EntityId beyond = Put(scenario, "stone_mine", 0, 84, 30);
  const EntityId near = Put(scenario, "stone_mine", 0, 48, 40);
  Play play(scenario);
  play.Give(GatherFrom({worker}, beyond));
  play.Run(300);
  EXPECT_THAT(StockIn(play), ElementsAre(0, 0, 10, 0));
  EXPECT_THAT(play.Snapshot().supplies.id, ElementsAre(near));
}

TEST(GatheringTest, AWorkerWithNoStoreKeepsItsLoadAndSaysSo) {
  v1::Scenario scenario = MeadowWithStock(0);
  const EntityId worker = Put(scenario, "worker", 1, 44, 30);
  const EntityId bush = Put(scenario, "berry_bush", 0, 46, 30);
  Play play(scenario);
  play.Give(GatherFrom({worker}, bush));
  play.Run(150);
  EXPECT_THAT(SkipReasons(play),
              ElementsAre("there is nowhere to take the food"));
  Put(scenario, "storehouse", 1, 30, 30);
  play.Patch(scenario);
  play.Give(GatherFrom({worker}, bush));
  play.Run(40);
  EXPECT_THAT(StockIn(play), ElementsAre(10, 0, 0, 0));
}

TEST(ConstructionTest, BuildersShareTheWorkAndHealthRisesWithIt) {
  v1::Scenario scenario = MeadowWithStock(100);
  const std::vector workers = {Put(scenario, "worker", 1, 44, 50),
                               Put(scenario, "worker", 1, 56, 50)};
  Play play(scenario);
  play.Give(BuildAt(workers, "house", 50, 50));
  play.Run(50);
  const EntityId house = play.Snapshot().foundations.id.at(0);
  EXPECT_THAT(StockIn(play), ElementsAre(100, 25, 100, 100));
  EXPECT_EQ(play.HealthOf(house), 60'000 + 540'000 * 2 / 5);
  const v1::Scene scene = Must(play.world->Render());
  EXPECT_THAT(scene.entities().unbuilt(),
              testing::UnorderedElementsAre(0, 0, 60));
  EXPECT_EQ(scene.overlay().standings().at(1).population_limit(), 10);
  play.Run(80);
  EXPECT_THAT(Reported(play, v1::Event::TYPE_CREATED),
              ElementsAre("125 house: built"));
  EXPECT_EQ(play.HealthOf(house), 600'000);
  EXPECT_EQ(
      Must(play.world->Render()).overlay().standings().at(1).population_limit(),
      20);
  EXPECT_TRUE(play.AllIdle());
}

TEST(ConstructionTest, ABuilderWalksOutOfItsOwnFoundationAndThenOnToTheNext) {
  v1::Scenario scenario = MeadowWithStock(200);
  const EntityId worker = Put(scenario, "worker", 1, 50, 50);
  Play play(scenario);
  play.Give(BuildAt({worker}, "house", 70, 50));
  play.Give(BuildAt({worker}, "house", 50, 50));
  play.Run(700);
  EXPECT_EQ(Reported(play, v1::Event::TYPE_CREATED).size(), 2);
}

TEST(ConstructionTest, AFarmIsWorkedByItsBuilderAndNeverRunsOut) {
  v1::Scenario scenario = MeadowWithStock(100);
  Put(scenario, "storehouse", 1, 30, 30);
  const EntityId worker = Put(scenario, "worker", 1, 40, 50);
  Play play(scenario);
  play.Give(BuildAt({worker}, "farm", 44, 30));
  play.Run(1000);
  EXPECT_GE(StockIn(play)[0], 130);
  EXPECT_THAT(play.Snapshot().supplies.id, IsEmpty());
}

TEST(ConstructionTest, RepairIsFreeAndEndsAtFullHealth) {
  v1::Scenario scenario = MeadowWithStock(0);
  const EntityId house = Put(scenario, "house", 1, 50, 50);
  Authored(scenario, house).set_health(100);
  const EntityId worker = Put(scenario, "worker", 1, 44, 50);
  Play play(scenario);
  play.Give(Tell({worker}, fmt::format("repair {{target: {}}}", house)));
  play.Run(100);
  EXPECT_EQ(play.HealthOf(house), 340'000);
  play.Run(120);
  EXPECT_EQ(play.HealthOf(house), 600'000);
  EXPECT_TRUE(play.AllIdle());
}

TEST(ConstructionTest, AFoundationDoesNotShoot) {
  v1::Scenario scenario = MeadowWithStock(100);
  const EntityId worker = Put(scenario, "worker", 1, 44, 50);
  const EntityId enemy = Put(scenario, "worker", 2, 78, 50);
  Play play(scenario);
  play.Give(BuildAt({worker}, "tower", 50, 50));
  play.Run(690);
  EXPECT_EQ(play.HealthOf(enemy), 50'000);
  play.Run(50);
  EXPECT_LT(play.HealthOf(enemy), 50'000);
}

TEST(PlacementTest, ABuildingLevelsAndClearsItsGroundInTheStateOnly) {
  v1::Scenario scenario = MeadowWithStock(100);
  SetHeights(scenario, 52, 52, 56, 56, 2000);
  const EntityId under = Put(scenario, "flowers", 0, 48, 48);
  const EntityId beside = Put(scenario, "flowers", 0, 60, 48);
  const EntityId worker = Put(scenario, "worker", 1, 30, 50);
  Play built(scenario);
  built.Give(BuildAt({worker}, "house", 48, 48));
  built.Run(1);
  Play dropped(scenario);
  dropped.Intervene(
      fmt::format("add {{uuid: '{}' entity {{template: 'house' x: 48 z: 48}}}}",
                  UuidFromName("house")));
  for (const Play* play : {&built, &dropped}) {
    EXPECT_EQ(play->Snapshot().terrain.field().Corner(13, 13),
              scenario.terrain().heights(12 * 33 + 12));
    EXPECT_FALSE(play->Has(under));
    EXPECT_TRUE(play->Has(beside));
    EXPECT_EQ(play->revision->terrain().heights(13 * 33 + 13), 2000);
  }
}

TEST(PlacementTest, WallsCanMeetButNotCross) {
  v1::Scenario scenario = MeadowWithStock(100);
  Put(scenario, "wall", 1, 50, 50);
  const EntityId worker = Put(scenario, "worker", 1, 30, 30);
  Play play(scenario);
  play.Give(BuildAt({worker}, "wall", 60, 50));
  play.Give(
      Tell({worker}, "build {template: 'wall' at {x: 48 z: 53} angle: 90}"));
  play.Run(1);
  EXPECT_EQ(play.Snapshot().foundations.id.size(), 1);
  EXPECT_THAT(SkipReasons(play), ElementsAre("something stands in the way"));
}

TEST(LabourOrderTest, WhatCannotBeDoneIsSkippedWithItsReasonAndCostsNothing) {
  v1::Scenario scenario = MeadowWithStock(150);
  SetHeights(scenario, 100, 100, 128, 128, -3000);
  SetHeights(scenario, 100, 0, 128, 28, 20'000);
  const EntityId tree = Put(scenario, "tree", 0, 50, 50);
  const EntityId farm = Put(scenario, "farm", 2, 20, 110);
  const EntityId house = Put(scenario, "house", 1, 70, 70);
  const EntityId worker = Put(scenario, "worker", 1, 30, 30);
  const EntityId soldier = Put(scenario, "spearman", 1, 34, 30);
  Play play(scenario);
  for (const v1::Order& order :
       {BuildAt({worker}, "house", 52, 52),
        BuildAt({worker}, "house", 115, 115),
        BuildAt({worker}, "house", 98, 14), BuildAt({worker}, "house", 1, 50),
        BuildAt({worker}, "barracks", 30, 60),
        BuildAt({worker}, "town_centre", 30, 60),
        BuildAt({soldier}, "house", 30, 60), GatherFrom({soldier}, tree),
        GatherFrom({worker}, house), GatherFrom({worker}, farm),
        Tell({worker}, fmt::format("repair {{target: {}}}", house))}) {
    play.Give(order);
  }
  play.Run(1);
  EXPECT_THAT(
      SkipReasons(play),
      ElementsAre(
          "something stands in the way", "the place is under water",
          "the ground is too steep", "the place is off the map",
          "it costs 200 wood, and the player has 150",
          "\"town_age\" must be researched first",
          "the subject cannot build \"house\"",
          "the subject cannot gather wood", "the target has nothing to gather",
          "the target is another player's", "the target needs no repair"));
  EXPECT_THAT(StockIn(play), ElementsAre(150, 150, 150, 150));
}

}  // namespace
}  // namespace retake::rts
