#include <algorithm>
#include <array>

#include "sim_server/rts/economy/players.h"
#include "sim_server/rts/state/codec.h"
#include "tests/rts/play.h"

namespace retake::rts {
namespace {

using testing::Contains;
using testing::Key;
using testing::Not;

constexpr Tick kAiMinute = 60 * kTicksPerSecond;

// Player 1 is the AI, with a wood, berries and mines but nothing of its own.
// Player 2 has a town centre far away, and does nothing.
v1::Scenario AiCountry() {
  v1::Scenario scenario = EmptyMap("AI country", 96);
  MergeJson(R"({"victory": "conquest", "players": {"1": {"ai": true,
      "resources": {"food": 300, "wood": 300, "stone": 100, "metal": 100}}}})",
            scenario);
  for (int i = 0; i < 120; ++i) {
    Put(scenario, "tree", 0, 8 + i % 6 * 5, 30 + i / 6 * 5);
  }
  for (int i = 0; i < 4; ++i) Put(scenario, "berry_bush", 0, 80 + 4 * i, 56);
  Put(scenario, "stone_mine", 0, 70, 20);
  Put(scenario, "metal_mine", 0, 90, 150);
  Put(scenario, "town_centre", 2, 280, 280);
  return scenario;
}

void PutAiWorkers(v1::Scenario& scenario) {
  for (int i = 0; i < 6; ++i) Put(scenario, "worker", 1, 74 + 2 * i, 66);
}

v1::Scenario AiVillage() {
  v1::Scenario scenario = AiCountry();
  Put(scenario, "town_centre", 1, 80, 80);
  PutAiWorkers(scenario);
  return scenario;
}

int CountOwned(const State& state, PlayerNumber player, std::string_view name) {
  int count = 0;
  const auto add = [&](const auto& table) {
    for (Row row = 0; row < RowCount(table); ++row) {
      count += table.player[row] == player &&
               table.template_key[row] == TemplateKeyOf(name);
    }
  };
  add(state.units);
  add(state.sites);
  return count;
}

int CountAiEvents(const Play& play, v1::Event::Type type) {
  return std::count_if(
      play.events.begin(), play.events.end(),
      [&](const v1::Event& event) { return event.type() == type; });
}

Fate RunUntilDecided(Play& play, Tick minutes) {
  while (FateOf(play.Snapshot(), 1) == Fate::kPlaying &&
         play.world->tick() < minutes * kAiMinute) {
    play.Run(kAiMinute / 2);
  }
  return FateOf(play.Snapshot(), 1);
}

TEST(AiTest, GrowsAnEconomyAndBeatsAPassivePlayer) {
  v1::Scenario scenario = AiVillage();
  Put(scenario, "worker", 2, 370, 20);
  Play play(scenario);
  play.Run(9 * kAiMinute);
  const State state = play.Snapshot();
  EXPECT_GE(CountOwned(state, 1, "worker"), 30);
  for (const char* name :
       {"house", "storehouse", "farm", "barracks", "spearman", "archer"}) {
    EXPECT_GT(CountOwned(state, 1, name), 0) << name;
  }
  EXPECT_GT(RowCount(state.technologies), 0);
  EXPECT_EQ(RunUntilDecided(play, 20), Fate::kWon);
  EXPECT_EQ(CountAiEvents(play, v1::Event::TYPE_ORDER_SKIPPED), 0);
}

TEST(AiTest, RaisesAnArmyAndWinsWithOnlyWorkers) {
  v1::Scenario scenario = AiCountry();
  PutAiWorkers(scenario);
  Play play(scenario);
  EXPECT_EQ(RunUntilDecided(play, 25), Fate::kWon);
  EXPECT_GT(CountOwned(play.Snapshot(), 1, "spearman"), 0);
}

TEST(AiTest, FoundsATownCentreWhenItKnowsHow) {
  v1::Scenario scenario = AiCountry();
  PutAiWorkers(scenario);
  (*scenario.mutable_players())[1].add_technologies("town_age");
  Play play(scenario);
  play.Run(12 * kAiMinute);
  EXPECT_EQ(CountOwned(play.Snapshot(), 1, "town_centre"), 1);
  EXPECT_GT(CountOwned(play.Snapshot(), 1, "worker"), 6);
}

TEST(AiTest, AttacksAtOnceWithOnlySoldiers) {
  v1::Scenario scenario = AiCountry();
  PutSquad(scenario, 1, 200, 200, 10);
  Play play(scenario);
  EXPECT_EQ(RunUntilDecided(play, 4), Fate::kWon);
}

TEST(AiTest, DefendsABuildingThatItsSoldiersCannotSee) {
  v1::Scenario scenario = AiVillage();
  PutSquad(scenario, 1, 80, 100, 5);
  Put(scenario, "house", 1, 170, 80);
  const EntityId raider = Put(scenario, "spearman", 2, 180, 80);
  Play play(scenario);
  play.Run(kAiMinute);
  EXPECT_FALSE(play.Has(raider));
}

TEST(AiTest, PlaysWithTemplatesOfAnyName) {
  v1::Scenario scenario = AiCountry();
  MergeJson(R"({"templates": {
      "hive": {"kind": "building", "health": 500, "radius": 4, "housing": 30,
               "stores": ["wood"], "trains": ["drone", "wasp"]},
      "drone": {"kind": "unit", "health": 20, "speed": 4, "radius": 0.5,
                "population": 1, "cost": {"wood": 40}, "build_time": 4,
                "gathering": {"wood": 2, "capacity": 10}},
      "wasp": {"kind": "unit", "health": 40, "speed": 8, "radius": 0.5,
               "sight": 30, "population": 1, "cost": {"wood": 60},
               "build_time": 4,
               "attack": {"damage": 60, "range": 1, "interval": 1}}}})",
            scenario);
  (*scenario.mutable_players())[1].set_population_limit(30);
  Put(scenario, "hive", 1, 50, 80);
  Play play(scenario);
  EXPECT_EQ(RunUntilDecided(play, 8), Fate::kWon);
}

TEST(AiTest, LeavesAloneWhatItCannotReach) {
  v1::Scenario scenario = AiCountry();
  Put(scenario, "town_centre", 1, 80, 80);
  PutAiWorkers(scenario);
  const std::vector<EntityId> squad = PutSquad(scenario, 1, 100, 100, 20);
  // Moats cut off the wood and the enemy.
  SetHeights(scenario, 40, 0, 56, 384, -10'000);
  SetHeights(scenario, 200, 0, 220, 384, -10'000);
  Play play(scenario);
  play.Run(3 * kAiMinute);
  EXPECT_EQ(CountAiEvents(play, v1::Event::TYPE_ORDER_SKIPPED), 0);
  EXPECT_EQ(RowCount(play.Snapshot().ai_players), 0);
  EXPECT_THAT(play.PlaceOf(squad[0]), IsNear(100, 100, 30));
  EXPECT_GT(CountOwned(play.Snapshot(), 1, "worker"), 6);
}

TEST(AiTest, DoesNotBuildInTheOnlyWayOut) {
  v1::Scenario scenario = AiVillage();
  // The village's one gate is a causeway, wide enough for a house.
  SetHeights(scenario, 104, 0, 200, 72, -10'000);
  SetHeights(scenario, 104, 88, 200, 384, -10'000);
  Play play(scenario);
  EXPECT_EQ(RunUntilDecided(play, 20), Fate::kWon);
  const State state = play.Snapshot();
  for (Row row = 0; row < RowCount(state.sites); ++row) {
    const int32_t x = state.sites.position[row].x;
    EXPECT_FALSE(state.sites.player[row] == 1 && x > 104'000 && x < 200'000);
  }
}

TEST(AiTest, AGameRestoredAtAnyTickGoesOnLikeTheOriginal) {
  v1::Scenario scenario = AiVillage();
  PutSquad(scenario, 1, 100, 100, 15);
  Put(scenario, "spearman", 2, 200, 200);
  Play play(scenario);
  for (Tick tick = 0; tick < 2 * kAiMinute; ++tick) {
    const auto restored =
        Must(TheGame().Load(Must(play.world->Save()), play.revision));
    ReadLog cold_reads;
    Must(restored->Step(1, {}, {.reads = &cold_reads}));
    play.reads.clear();
    play.Run(1);
    ASSERT_EQ(Must(restored->Hash()), play.Hash()) << tick;
    ASSERT_EQ(cold_reads, play.reads) << tick;
  }
  EXPECT_EQ(RowCount(play.Snapshot().ai_players), 1);
}

TEST(AiTest, ATreeInAFarCornerChangesNothingElse) {
  v1::Scenario scenario = Must(TheGame().Example("skirmish"));
  Play plain(scenario);
  const EntityId tree = Put(scenario, "tree", 0, 3, 509);
  Play edited(scenario);
  plain.Run(12 * kAiMinute);
  edited.Run(12 * kAiMinute);
  State state = edited.Snapshot();
  EraseRows(state.sites, std::array{FindRow(state.sites, tree).value()});
  EXPECT_EQ(HashState(state), plain.Hash());
}

TEST(AiTest, APlayerThatIsNoAiIsLeftAlone) {
  v1::Scenario scenario = AiVillage();
  (*scenario.mutable_players())[1].set_ai(false);
  Play play(scenario);
  play.Run(50);
  EXPECT_TRUE(play.AllIdle());
  EXPECT_THAT(play.reads, Contains(Key("players.1.ai")));
  EXPECT_THAT(play.reads, Not(Contains(Key("templates.barracks!look"))));
}

TEST(ExamplesTest, BothSidesOfTheSkirmishGrowAndOneWins) {
  Play play(Must(TheGame().Example("skirmish")));
  play.Run(10 * kAiMinute);
  const std::vector<PlayerNumber> owners = play.Snapshot().units.player;
  EXPECT_GE(std::count(owners.begin(), owners.end(), 1), 60);
  EXPECT_GE(std::count(owners.begin(), owners.end(), 2), 60);
  EXPECT_NE(RunUntilDecided(play, 45), Fate::kPlaying);
  EXPECT_EQ(CountAiEvents(play, v1::Event::TYPE_ORDER_SKIPPED), 0);
}

TEST(ExamplesTest, TheRidersDecideTheLargeBattle) {
  v1::Scenario scenario = Must(TheGame().Example("large-battle"));
  Play play(scenario);
  EXPECT_EQ(RunUntilDecided(play, 5), Fate::kWon);
  scenario.mutable_triggers()->erase("4-riders");
  Play alone(scenario);
  EXPECT_EQ(RunUntilDecided(alone, 5), Fate::kDefeated);
}

}  // namespace
}  // namespace retake::rts
