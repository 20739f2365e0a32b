#include <fmt/format.h>

#include "tests/rts/play.h"

namespace retake::rts {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::Ge;
using testing::Le;

std::vector<std::string> Described(const std::vector<v1::Event>& events,
                                   v1::Event::Type type) {
  std::vector<std::string> lines;
  for (const v1::Event& event : events) {
    if (event.type() != type) continue;
    lines.push_back(fmt::format("{} {}: {}", event.player(), event.subject(),
                                event.text()));
  }
  return lines;
}

std::vector<std::string> Deaths(const Play& play) {
  return Described(play.events, v1::Event::TYPE_DEATH);
}

void SetStance(v1::Scenario& scenario, uint32_t from, uint32_t to,
               v1::Stance stance) {
  (*(*scenario.mutable_diplomacy())[from].mutable_towards())[to] = stance;
}

TEST(CombatTest, AnIdleSoldierChargesAndKillsAWorkerWhoStrikesBack) {
  v1::Scenario scenario = Meadow();
  const EntityId soldier = Put(scenario, "spearman", 1, 40, 40);
  const EntityId worker = Put(scenario, "worker", 2, 60, 40);
  Play play(scenario);
  play.Run(45);
  EXPECT_THAT(play.PlaceOf(worker), IsNear(60, 40, 0));
  play.Run(155);
  EXPECT_THAT(Deaths(play),
              ElementsAre("2 worker: killed by player 1's spearman"));
  EXPECT_EQ(play.events.at(0).entity(), worker);
  EXPECT_THAT(play.HealthOf(soldier), AllOf(Ge(100'000), Le(115'000)));
  EXPECT_TRUE(play.AllIdle());
}

TEST(CombatTest, AnArrowFliesAndThenHurtsLessThroughArmour) {
  v1::Scenario scenario = Meadow();
  TemplateOf(scenario, "spearman").clear_attack();
  TemplateOf(scenario, "spearman").set_armour(50);
  const EntityId archer = Put(scenario, "archer", 1, 40, 40);
  const EntityId victim = Put(scenario, "spearman", 2, 62, 40);
  Play play(scenario);
  play.Give(Attack({archer}, victim));
  play.Run(3);
  const v1::Overlay overlay = Must(play.world->Render()).overlay();
  ASSERT_EQ(overlay.projectiles_size(), 1);
  EXPECT_NEAR(overlay.projectiles(0).x(), 50'000, 2000);
  EXPECT_EQ(play.HealthOf(victim), 120'000);
  play.Run(15);
  EXPECT_NEAR(play.HealthOf(victim), 116'000, 800);
  EXPECT_THAT(play.PlaceOf(archer), IsNear(40, 40, 0));
}

TEST(CombatTest, BlowsOfOneTickLandTogether) {
  v1::Scenario scenario = Meadow();
  TemplateOf(scenario, "spearman").set_health(1);
  const EntityId first = Put(scenario, "spearman", 1, 40, 40);
  const EntityId second = Put(scenario, "spearman", 2, 42, 40);
  Play play(scenario);
  play.Give(Attack({first}, second));
  v1::Order answer = Attack({second}, first);
  answer.set_player(2);
  play.Give(answer);
  play.Run(1);
  EXPECT_EQ(Deaths(play).size(), 2);
  EXPECT_EQ(play.events.at(0).tick(), 1);
}

TEST(CombatTest, NobodyStartsAFightWithNatureNeutralsAlliesOrTheUnseen) {
  v1::Scenario scenario = Meadow();
  (*scenario.mutable_players())[3].set_name("Third");
  SetStance(scenario, 1, 2, v1::STANCE_NEUTRAL);
  SetStance(scenario, 2, 1, v1::STANCE_ALLY);
  const EntityId soldier = Put(scenario, "spearman", 1, 40, 40);
  const EntityId neutral = Put(scenario, "spearman", 2, 40, 44);
  Put(scenario, "spearman", 0, 44, 40);
  Put(scenario, "spearman", 3, 73, 40);
  Play play(scenario);
  play.Run(50);
  EXPECT_TRUE(play.AllIdle());
  play.Give(Attack({soldier}, neutral));
  play.Run(300);
  EXPECT_FALSE(play.Has(neutral));
  EXPECT_EQ(play.HealthOf(soldier), 120'000);
}

TEST(CombatTest, MoveIgnoresEnemiesButAttackMoveFightsAndGoesOn) {
  for (const bool fights : {false, true}) {
    v1::Scenario scenario = Meadow();
    const EntityId soldier = Put(scenario, "spearman", 1, 10, 40);
    const EntityId worker = Put(scenario, "worker", 2, 60, 50);
    Play play(scenario);
    play.Give((fights ? AttackMove : Move)({soldier}, 120, 40));
    play.Run(500);
    EXPECT_EQ(play.Has(worker), !fights);
    EXPECT_THAT(play.PlaceOf(soldier), IsNear(120, 40, 1));
  }
}

TEST(CombatTest, ATowerShootsAndCanBeDestroyedWhichOpensItsGround) {
  v1::Scenario scenario = Meadow();
  const EntityId tower = Put(scenario, "tower", 2, 80, 44, 30);
  Put(scenario, "worker", 1, 80, 70);
  std::vector<EntityId> squad = PutSquad(scenario, 1, 10, 40, 15);
  TemplateOf(scenario, "worker").clear_attack();
  Play play(scenario);
  play.Run(120);
  EXPECT_THAT(Deaths(play),
              ElementsAre("1 worker: killed by player 2's tower"));
  play.Give(Attack(squad, tower));
  play.Run(600);
  EXPECT_EQ(Deaths(play).back(), "2 tower: killed by player 1's spearman");
  std::erase_if(squad, [&](EntityId id) { return !play.Has(id); });
  play.Give(Move({squad.at(0)}, 80, 44));
  play.Run(80);
  EXPECT_THAT(play.PlaceOf(squad[0]), IsNear(80, 44, 1));
}

TEST(CombatTest, OnlyAnOrderSendsASoldierTheLongWayRoundToAnEnemy) {
  v1::Scenario scenario = Meadow();
  SetHeights(scenario, 60, 0, 68, 100, -6000);
  const EntityId soldier = Put(scenario, "spearman", 1, 50, 20);
  const EntityId worker = Put(scenario, "worker", 2, 78, 20);
  Play play(scenario);
  play.Run(100);
  EXPECT_THAT(play.PlaceOf(soldier), IsNear(50, 20, 0));
  play.Give(Attack({soldier}, worker));
  play.Run(700);
  EXPECT_FALSE(play.Has(worker));
}

TEST(CombatTest, AnAttackOnATargetThatCannotBeReachedEnds) {
  v1::Scenario scenario = Meadow();
  SetHeights(scenario, 60, 0, 68, 128, -6000);
  const EntityId soldier = Put(scenario, "spearman", 1, 20, 20);
  const EntityId worker = Put(scenario, "worker", 2, 110, 20);
  Play play(scenario);
  play.Give(Attack({soldier}, worker));
  play.Run(200);
  EXPECT_TRUE(play.AllIdle());
  EXPECT_THAT(play.PlaceOf(soldier), IsNear(55, 21, 2));
}

TEST(CombatTest, LavaKillsAStandingSoldierWithinFourSeconds) {
  v1::Scenario scenario = Meadow();
  Put(scenario, "spearman", 1, 40, 40);
  const EntityId beside = Put(scenario, "spearman", 1, 40, 56);
  Play play(scenario);
  play.Intervene(
      "brush {tool: TOOL_PAINT at {x: 40 z: 40} radius: 8 ground: "
      "GROUND_LAVA}");
  play.Run(40);
  EXPECT_THAT(Deaths(play), ElementsAre("1 spearman: burnt by lava"));
  EXPECT_EQ(play.events.at(0).tick(), 34);
  EXPECT_EQ(play.HealthOf(beside), 120'000);
}

TEST(OrderTest, WhatCannotBeObeyedIsReportedAndTheRestIsDone) {
  v1::Scenario scenario = Meadow();
  const EntityId own = Put(scenario, "spearman", 1, 10, 10);
  const EntityId other = Put(scenario, "archer", 2, 120, 120);
  const EntityId house = Put(scenario, "house", 1, 10, 60);
  const EntityId tree = Put(scenario, "tree", 0, 60, 10);
  Play play(scenario);
  v1::Order strangers = Move({own}, 30, 30);
  strangers.set_player(9);
  for (const v1::Order& order :
       {Move({own, own, 77}, 20, 20), Move({other}, 5, 5), Move({house}, 5, 5),
        Move({own}, -100'000, 100'000), Attack({own}, 77), Attack({own}, tree),
        Attack({own}, house)}) {
    play.Give(order);
  }
  play.Give(strangers);
  play.Run(60);
  EXPECT_THAT(Described(play.events, v1::Event::TYPE_ORDER_SKIPPED),
              ElementsAre("1 : the subject is gone",
                          "1 archer: the subject is not the player's",
                          "1 house: the subject is not a unit",
                          "1 spearman: the place is off the map",
                          "1 spearman: the target is gone",
                          "1 spearman: the target cannot be attacked",
                          "1 spearman: the target is a friend",
                          "9 spearman: the subject is not the player's"));
  EXPECT_THAT(play.PlaceOf(own), IsNear(20, 20, 0.1));
}

TEST(OrderTest, StopHaltsAUnitWhereItIs) {
  v1::Scenario scenario = Meadow();
  const EntityId unit = Put(scenario, "spearman", 1, 10, 10);
  Play play(scenario);
  v1::Order order = Move({unit}, 100, 10);
  play.Give(order);
  play.Run(50);
  order.mutable_stop();
  play.Give(order);
  play.Run(50);
  EXPECT_THAT(play.PlaceOf(unit), IsNear(28, 10, 0.01));
}

TEST(RiverCrossingTest, NothingHappensUntilAnOrderIsGiven) {
  Play play(AssaultOnTheFord().scenario);
  play.Run(1);
  auto before = play.Fields();
  play.Run(99);
  before["tick"] = "100";
  EXPECT_TRUE(play.Fields() == before);
}

TEST(RiverCrossingTest, AWiderFordChangesWhoWins) {
  const auto losses = [](bool widened) {
    Play play(AssaultOnTheFord().scenario);
    if (widened) {
      play.Intervene(
          "brush {tool: TOOL_FLATTEN at {x: 192 z: 192} radius: 20}");
    }
    play.Give(AssaultOnTheFord().order);
    play.Run(900);
    std::map<uint32_t, int> by_player;
    for (const v1::Event& event : play.events) {
      if (event.type() == v1::Event::TYPE_DEATH) ++by_player[event.player()];
    }
    return by_player;
  };
  auto narrow = losses(false);
  auto wide = losses(true);
  EXPECT_GT(narrow[1], narrow[2]);
  EXPECT_GT(wide[2], wide[1]);
}

}  // namespace
}  // namespace retake::rts
