#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <set>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "tests/rts/mission_play.h"

namespace retake::rts {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::IsEmpty;
using ::testing::Key;
using ::testing::Not;
using ::testing::Pair;
using ::testing::SizeIs;

// The ticks that first show each firing of a repeating trigger.
std::vector<Tick> FiringsOf(const std::string& condition,
                            const v1::Scenario& scenario = Meadow(),
                            const std::vector<v1::Order>& orders = {},
                            Tick ticks = 10) {
  Play play(WithTriggers(
      scenario, R"("t": {"repeat": true, "conditions": [)" + condition + "]}"));
  for (const v1::Order& order : orders) play.Give(order);
  play.Run(ticks);
  return Firings(play, "t");
}

bool HoldsAtOnce(const std::string& condition,
                 const v1::Scenario& scenario = Meadow()) {
  return !FiringsOf(condition, scenario, {}, 1).empty();
}

TEST(ConditionTest, TimesAndIntervalsAffectTheTickAfter) {
  EXPECT_THAT(FiringsOf(R"({"time": {"tick": 7}})"), ElementsAre(8, 9, 10));
  EXPECT_THAT(FiringsOf(R"({"interval": {"ticks": 4}})"), ElementsAre(5, 9));
  EXPECT_THAT(FiringsOf(R"({"interval": {"ticks": 4, "first": 0}})"),
              ElementsAre(1, 5, 9));
}

TEST(ConditionTest, AllAnyAndNotCombine) {
  const std::string both =
      R"({"conditions": [{"time": {"tick": 7}}, {"interval": {"ticks": 4}}]})";
  EXPECT_THAT(FiringsOf(R"({"all": )" + both + "}"), ElementsAre(9));
  EXPECT_THAT(FiringsOf(R"({"any": )" + both + "}"), ElementsAre(5, 8, 9, 10));
  EXPECT_THAT(FiringsOf(R"({"not": {"time": {"tick": 2}}})"),
              ElementsAre(1, 2));
}

TEST(ConditionTest, EnterAndLeaveHoldInTheStepThatCrossesTheBorder) {
  v1::Scenario scenario =
      With(Meadow(),
           R"("regions": {"r": {"x": 40, "z": 20, "width": 8, "depth": 30}})");
  const EntityId walker = Put(scenario, "spearman", 1, 30, 20);
  Put(scenario, "spearman", 1, 40, 30);
  const v1::Order order = Move({walker}, 60, 20);
  Play watched(scenario);
  watched.Give(order);
  std::vector<Tick> inside;
  while (watched.world->tick() < 80) {
    watched.Run(1);
    const int32_t x = watched.PlaceOf(walker).x;
    if (x >= 36'000 && x <= 44'000) inside.push_back(watched.world->tick());
  }
  ASSERT_THAT(inside, Not(IsEmpty()));
  const auto firings = [&](const std::string& condition) {
    return FiringsOf(condition, scenario, {order}, 80);
  };
  EXPECT_THAT(firings(R"({"enter": {"region": "r"}})"),
              ElementsAre(inside.front()));
  EXPECT_THAT(firings(R"({"leave": {"region": "r", "who": {"player": 1}}})"),
              ElementsAre(inside.back() + 1));
  EXPECT_THAT(firings(R"({"enter": {"region": "r", "who": {"player": 2}}})"),
              IsEmpty());
  EXPECT_THAT(firings(R"({"enter": {"region": "gone"}})"), IsEmpty());
}

TEST(ConditionTest, DeathHoldsOnceForAKillAndNeverForARemoval) {
  v1::Scenario scenario = Meadow();
  Put(scenario, "spearman", 1, 20, 20);
  Authored(scenario, Put(scenario, "worker", 2, 22, 20)).set_health(1);
  const std::string death = R"({"death": {"template": "worker"}})";
  EXPECT_THAT(FiringsOf(death, scenario, {}, 40), SizeIs(1));
  EXPECT_THAT(FiringsOf(R"({"death": {"player": 1}})", scenario, {}, 40),
              IsEmpty());
  scenario = Meadow();
  Put(scenario, "worker", 2, 22, 20);
  scenario = WithTriggers(scenario, R"("a": {"effects": [{"remove": {}}]})");
  EXPECT_THAT(FiringsOf(death, scenario), IsEmpty());
}

TEST(ConditionTest, CountsFollowEveryPartOfAFilter) {
  v1::Scenario scenario =
      With(Meadow(), R"("regions": {"r": {"x": 20, "z": 20, "radius": 10}})");
  TemplateOf(scenario, "archer").add_classes("elite");
  Put(scenario, "spearman", 1, 30, 20);  // On the border.
  Put(scenario, "archer", 1, 28, 28);    // In the box, but not the circle.
  Put(scenario, "house", 1, 18, 18);
  Put(scenario, "worker", 2, 120, 120);
  Put(scenario, "tree", 0, 20, 27);
  Put(scenario, "bush", 0, 60, 60);
  const std::string bush = scenario.nonentities().begin()->first;
  for (const auto& [filter, count] : std::vector<std::pair<std::string, int>>{
           {"", 4},
           {R"("player": 1)", 3},
           {R"("player": 0)", 0},
           {R"("player": 0, "kind": "feature")", 1},
           {R"("kind": "unit")", 3},
           {R"("template": "tree")", 1},
           {R"("template": "bush")", 1},
           {R"("class": "elite")", 1},
           {R"("region": "r")", 2},
           {R"("region": "r", "kind": "unit")", 1},
           {R"("entities": [")" + bush + R"("])", 1},
           {R"("player": 2, "entities": [")" + bush + R"("])", 0}}) {
    EXPECT_TRUE(HoldsAtOnce(
        fmt::format(
            R"({{"count": {{"of": {{{0}}}, "at_least": {1}, "at_most": {1}}}}})",
            filter, count),
        scenario))
        << filter;
  }
  EXPECT_FALSE(HoldsAtOnce(
      R"({"count": {"of": {"region": "r"}, "at_most": 1}})", scenario));
  EXPECT_FALSE(HoldsAtOnce(R"({"count": {"at_least": 5}})", scenario));
  EXPECT_FALSE(HoldsAtOnce(
      R"({"count": {"of": {"region": "gone"}, "at_most": 0}})", scenario));
}

TEST(ConditionTest, StockResearchAndVariablesAreCompared) {
  v1::Scenario scenario = WithTriggers(
      Meadow(),
      R"("a": {"effects": [{"variable": {"name": "v", "set": -3, "add": 1}}]})");
  v1::Player& player = scenario.mutable_players()->at(1);
  player.mutable_resources()->set_wood(70);
  player.add_technologies("lore");
  (*(*scenario.mutable_civilisations())["default"]
        .mutable_technologies())["lore"];
  const auto holds = [&](const std::string& test, const std::string& fields) {
    return HoldsAtOnce(fmt::format(R"({{"{}": {{{}}}}})", test, fields),
                       scenario);
  };
  const std::string wood = R"("player": 1, "resource": "wood", )";
  EXPECT_TRUE(holds("resources", wood + R"("at_least": 70, "at_most": 70)"));
  EXPECT_FALSE(holds("resources", wood + R"("at_least": 71)"));
  EXPECT_TRUE(holds("research", R"("player": 1, "technology": "lore")"));
  EXPECT_FALSE(holds("research", R"("player": 2, "technology": "lore")"));
  EXPECT_TRUE(holds("variable", R"("name": "v", "equals": -2)"));
  EXPECT_FALSE(holds("variable", R"("name": "v", "at_least": -1)"));
  EXPECT_TRUE(holds("variable", R"("name": "v")"));
  EXPECT_FALSE(holds("variable", R"("name": "unset")"));
  EXPECT_TRUE(holds("variable", R"("name": "unset", "equals": 0)"));
}

TEST(TriggerTest, TriggersSwitchEachOtherInTheOrderOfTheirNames) {
  Play play(WithTriggers(Meadow(), R"(
    "a": {"disabled": true},
    "b": {"conditions": [{"time": {"tick": 2}}], "effects": [
      {"enable": {"trigger": "a"}}, {"enable": {"trigger": "c"}},
      {"disable": {"trigger": "d"}}, {"enable": {"trigger": "e"}}]},
    "c": {"disabled": true}, "d": {"repeat": true}, "e": {})"));
  play.Run(6);
  EXPECT_THAT(Firings(play, "a"), ElementsAre(4));
  EXPECT_THAT(Firings(play, "b"), ElementsAre(3));
  EXPECT_THAT(Firings(play, "c"), ElementsAre(3));
  EXPECT_THAT(Firings(play, "d"), ElementsAre(1, 2));
  EXPECT_THAT(Firings(play, "e"), ElementsAre(1, 3));
  EXPECT_THAT(play.Fields(), Contains(Pair("triggers.e.fired", "2")));
}

TEST(TriggerTest, OneThatNeverFiresChangesNoHash) {
  Play without(Meadow());
  Play with(WithTriggers(Meadow(), R"("off": {"disabled": true},
    "late": {"conditions": [{"time": {"tick": 99}}]})"));
  without.Run(5);
  with.Run(5);
  EXPECT_EQ(with.Hash(), without.Hash());
  EXPECT_THAT(without.reads, Contains(Pair("triggers.*", 1)));
}

TEST(TriggerTest, EachPartIsReadOnlyWhenItIsUsed) {
  Play play(With(Meadow(), R"(
    "regions": {"used": {"radius": 5}, "unused": {"radius": 5}},
    "cinematics": {"c": {"keys": [{"position": {}, "target": {"x": 1}}]}},
    "playlist": [{"name": "m", "seconds": 9}],
    "triggers": {
      "a": {"conditions": [{"time": {"tick": 3}}], "effects": [
        {"enable": {"trigger": "b"}}, {"cinematic": {"name": "c"}},
        {"music": {"track": "m"}}]},
      "b": {"disabled": true, "conditions": [{"time": {"tick": 6}},
        {"count": {"of": {"region": "used"}, "at_least": 1}}]}})"));
  const auto mission_reads = [&](Tick ticks) {
    play.reads.clear();
    play.Run(ticks);
    std::erase_if(play.reads, [](const auto& read) {
      return !std::set<std::string>{"trig", "regi", "cine", "play"}.contains(
                 read.first.substr(0, 4)) ||
             read.first.starts_with("players");
    });
    return play.reads;
  };
  EXPECT_EQ(mission_reads(10), (ReadLog{{"triggers.*", 1},
                                        {"triggers.a.disabled", 1},
                                        {"triggers.a.conditions", 1},
                                        {"triggers.b.disabled", 1},
                                        {"triggers.a.repeat", 4},
                                        {"triggers.a.effects", 4},
                                        {"triggers.b.conditions", 4},
                                        {"regions.used", 7}}));
  // The caches are warm now, and still log.
  EXPECT_EQ(mission_reads(1), (ReadLog{{"triggers.*", 11},
                                       {"triggers.b.conditions", 11},
                                       {"regions.used", 11}}));
}

TEST(TriggerTest, AFailingScriptNamesItsPlaceAndLeavesOnlyWholeTicks) {
  const std::string script = R"({"script": {"source": "\n\nnothing();"}})";
  const std::string late = R"({"time": {"tick": 4}})";
  for (const auto& [body, place] :
       std::vector<std::pair<std::string, std::string>>{
           {R"(], "effects": [{"music": {}}, )" + script, "effect 2"},
           {R"(, {"not": )" + script + "}", "condition 2"}}) {
    Play play(WithTriggers(
        Meadow(), absl::StrCat(R"("t": {"conditions": [)", late, body, "]}")));
    std::vector<uint64_t> hashes;
    EXPECT_THAT(play.world->Step(9, {}, {.hashes = &hashes}),
                IsBadInput("trigger 't', " + place + ", line 3: "));
    EXPECT_THAT(hashes, SizeIs(4));
  }
}

std::set<EntityId> IdsIn(const Play& play) {
  const Units units = play.Snapshot().units;
  return {units.id.begin(), units.id.end()};
}

TEST(EffectTest, SpawnedUnitsMarchAndKeepTheirIdsWhateverElseSpawns) {
  const auto wave = [](const std::string& first, int count) {
    return fmt::format(R"("wave": {{"repeat": true,
      "conditions": [{{"not": {{"time": {{"tick": 2}}}}}}], "effects": [{}
      {{"spawn": {{"template": "archer", "player": 1, "count": {}, "x": 20, "z": 20}}}},
      {{"spawn": {{"template": "cavalry", "player": 1, "x": 30, "z": 20,
                 "attack_move": {{"x": 60, "z": 60}}}}}}]}})",
                       first, count);
  };
  Play few(WithTriggers(Meadow(), wave("", 2)));
  Play many(WithTriggers(Meadow(), wave(R"({"message": {"text": "x"}},)", 3) +
                                       R"(, "a": {"effects":
      [{"spawn": {"template": "worker", "player": 1, "x": 90, "z": 9}}]})"));
  few.Run(120);
  many.Run(120);
  EXPECT_THAT(IdsIn(few), SizeIs(6));
  EXPECT_THAT(IdsIn(many), SizeIs(9));
  EXPECT_THAT(IdsIn(many), testing::IsSupersetOf(IdsIn(few)));
  const Units units = few.Snapshot().units;
  EXPECT_THAT(units.position, Contains(IsNear(60, 60, 5)).Times(2));
  EXPECT_THAT(units.position, Contains(IsNear(20, 20, 6)).Times(4));
}

TEST(EffectTest, OrdersGoToEachUnitsNearestTarget) {
  v1::Scenario scenario = Meadow();
  const std::string west = Hex(Put(scenario, "spearman", 1, 10, 10));
  const std::string east = Hex(Put(scenario, "spearman", 1, 110, 10));
  const EntityId rider = Put(scenario, "cavalry", 1, 60, 10);
  const std::string worker = Hex(Put(scenario, "worker", 1, 60, 30));
  Put(scenario, "house", 1, 10, 25);
  Put(scenario, "tree", 0, 64, 34);
  const std::string north_west = Hex(Put(scenario, "house", 2, 10, 110));
  const std::string north_east = Hex(Put(scenario, "house", 2, 110, 110));
  Play play(WithTriggers(scenario, R"(
    "go": {"effects": [
      {"order": {"who": {"template": "spearman"}, "attack": {"template": "house"}}},
      {"order": {"who": {"template": "worker"}, "gather": {"template": "tree"}}},
      {"order": {"who": {"template": "cavalry"}, "move": {"x": 80, "z": 10}}}]},
    "halt": {"conditions": [{"time": {"tick": 50}}],
             "effects": [{"order": {"who": {"player": 1}, "stop": {}}}]})"));
  play.Run(50);
  auto fields = play.Fields();
  EXPECT_EQ(fields["entities." + west + ".target"], north_west);
  EXPECT_EQ(fields["entities." + east + ".target"], north_east);
  EXPECT_EQ(fields["entities." + worker + ".task"], "gather");
  EXPECT_THAT(play.PlaceOf(rider), IsNear(80, 10, 1));
  play.Run(1);
  EXPECT_TRUE(play.AllIdle());
}

TEST(EffectTest, LaterTriggersSeeWhatEarlierOnesChanged) {
  v1::Scenario scenario = Meadow();
  const EntityId unit = Put(scenario, "worker", 1, 10, 10);
  const EntityId house = Put(scenario, "house", 1, 30, 10);
  const EntityId archer = Put(scenario, "archer", 1, 50, 10);
  Play play(WithTriggers(scenario, R"(
    "a": {"conditions": [{"count": {"of": {"player": 1}, "at_least": 3}}], "effects": [
      {"remove": {"template": "archer"}},
      {"change_owner": {"who": {"player": 1}, "player": 2}}]},
    "b": {"conditions": [{"count": {"of": {"player": 2}, "at_least": 2, "at_most": 2}}]})"));
  play.Run(1);
  EXPECT_THAT(Firings(play, "b"), ElementsAre(1));
  EXPECT_FALSE(play.Has(archer));
  for (const EntityId id : {unit, house}) {
    EXPECT_EQ(play.Fields()["entities." + Hex(id) + ".player"], "2");
  }
}

TEST(EffectTest, ResourcesStancesAndFatesChange) {
  v1::Scenario scenario = With(Meadow(), R"("players": {
    "3": {"resources": {"food": 10, "wood": 10}}, "4": {}})");
  Play play(WithEffects(scenario, R"(
    {"resources": {"player": 3, "food": 5, "wood": -50, "stone": 2, "metal": 3}},
    {"diplomacy": {"player": 1, "towards": 3, "stance": "ally", "mutual": true}},
    {"diplomacy": {"player": 2, "towards": 1, "stance": "ally"}},
    {"end_game": {"winners": [1]}})"));
  play.Run(1);
  const v1::Overlay overlay = OverlayOf(play);
  const v1::Resources& stock = overlay.players().at(3).resources();
  EXPECT_THAT(
      (std::vector{stock.food(), stock.wood(), stock.stone(), stock.metal()}),
      ElementsAre(15, 0, 2, 3));
  const auto& standings = overlay.standings();
  EXPECT_EQ(standings.at(3).stances().at(1), v1::STANCE_ALLY);
  EXPECT_EQ(standings.at(1).fate(), v1::FATE_WON);
  EXPECT_EQ(standings.at(2).fate(), v1::FATE_DEFEATED);
  EXPECT_EQ(standings.at(3).fate(), v1::FATE_WON);

  Play one_out(WithEffects(scenario, R"({"end_game": {"losers": [4]}})"));
  one_out.Run(1);
  EXPECT_EQ(OverlayOf(one_out).standings().at(4).fate(), v1::FATE_DEFEATED);
  EXPECT_EQ(OverlayOf(one_out).standings().at(1).fate(), v1::FATE_PLAYING);
}

TEST(EffectTest, WhatNamesSomethingGoneIsSkippedWithAnEvent) {
  Play play(WithEffects(Meadow(), R"(
    {"spawn": {"template": "dragon", "player": 1}},
    {"spawn": {"template": "archer", "player": 9}},
    {"enable": {"trigger": "gone"}}, {"end_game": {"winners": [8]}})"));
  play.Run(1);
  EXPECT_THAT(
      TextsOf(play, v1::Event::TYPE_ORDER_SKIPPED),
      ElementsAre("there is no template 'dragon'", "there is no player 9",
                  "there is no trigger 'gone'", "there is no player 8"));
  EXPECT_THAT(TextsOf(play, v1::Event::TYPE_DEFEAT), IsEmpty());
  EXPECT_THAT(play.Fields(), Not(Contains(Key("triggers.gone.enabled"))));
}

TEST(EffectTest, TheStateIsBounded) {
  const auto outcome = [](const std::string& effects) {
    return Play(WithEffects(Meadow(), effects)).world->Step(1, {}, {});
  };
  EXPECT_THAT(outcome(R"({"message": {"text": ")" +
                      std::string(kMaxTextBytes + 1, 'x') + R"("}})"),
              IsBadInput("trigger 't', effect 1: the text"));
  std::string objectives = R"({"objective": {"name": "0"}})";
  for (size_t i = 0; i <= kMaxObjectives; ++i) {
    objectives += fmt::format(R"(, {{"objective": {{"name": "{}"}}}})", i);
  }
  EXPECT_THAT(outcome(objectives),
              IsBadInput("effect 202: there is no room for '200'"));
  Play play(WithEffects(
      Meadow(), R"({"variable": {"name": "v", "set": 2147483647, "add": 9}})"));
  play.Run(1);
  EXPECT_THAT(play.Fields(), Contains(Pair("variables.v", "2147483647")));
}

}  // namespace
}  // namespace retake::rts
