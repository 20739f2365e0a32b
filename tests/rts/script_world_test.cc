#include <regex>
#include <set>
#include <thread>

#include "common/files.h"
#include "common/json/scalar.h"
#include "sim_server/rts/script/world_api.h"
#include "tests/rts/mission_play.h"

namespace retake::rts {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::Key;
using testing::Not;

std::string ScriptJson(std::string_view source) {
  return fmt::format(R"({{"script": {{"source": {}}}}})", JsonString(source));
}

v1::Scenario WithFord() {
  return With(Meadow(),
              R"("regions": {"ford": {"x": 40, "z": 40, "radius": 10}})");
}

// The scripts' state after one step with this script as the only effect.
std::string StateAfterEffect(std::string_view source,
                             const v1::Scenario& map = WithFord()) {
  Play play(WithEffects(map, ScriptJson(source)));
  play.Run(1);
  return std::string(play.Snapshot().script.json());
}

absl::Status FirstStepOf(const v1::Scenario& scenario) {
  return Play(scenario).world->Step(1, {}, {});
}

std::string ScriptingDoc(const std::string& name) {
  return Must(ReadFile(RETAKE_SOURCE_DIR "/docs/" + name));
}

TEST(Scripts, SeeEntitiesPlayersAndTerrain) {
  v1::Scenario map = WithFord();
  const EntityId guard = Put(map, "spearman", 1, 42, 38, 90);
  Put(map, "spearman", 1, 100, 100);
  Authored(map, guard).set_health(12.5);
  TemplateOf(map, "spearman").set_health(80);
  SetHeights(map, 0, 0, 8, 8, 1500);
  EXPECT_EQ(
      StateAfterEffect("state.a = world.entities({region: 'ford'})", map),
      fmt::format(
          R"({{"a":[{{"id":"{}","template":"spearman","kind":"unit","player":1,)"
          R"("x":42,"z":38,"angle":90,"health":12.5,"full_health":80,"task":"idle"}}]}})",
          Hex(guard)));
  EXPECT_EQ(
      StateAfterEffect(R"(state.a = [
      world.count(), world.entity(world.entities({region: 'ford'})[0].id).x, world.entity('00000000000000ff'),
      world.players(), world.player(1).enemies, world.player(1).population, world.player(9),
      world.height(-5, 4), world.ground(1, 1), world.map(), world.region('ford').radius, world.region('a.b!*'),
      world.holds({count: {of: {player: 1}, at_least: 3}})])",
                       map),
      R"({"a":[2,42,null,[1,2],[2],2,null,1.5,"grass",{"size":128,"water_level":-2},10,null,false]})");
}

TEST(Scripts, SeeWhoCrossedABorderAndWhen) {
  v1::Scenario map = WithFord();
  const EntityId walker = Put(map, "spearman", 1, 20, 40);
  Play play(
      WithTriggers(map, R"("t": {"repeat": true, "effects": [)" + ScriptJson(R"(
      for (const way of ['entered', 'left']) {
        for (const unit of world[way]({region: 'ford'})) state[way] = [Math.round(unit.x), world.time === world.tick / 10];
      })") + "]}"));
  play.Give(Move({walker}, 60, 40));
  play.Run(300);
  EXPECT_EQ(play.Snapshot().script.json(),
            R"({"entered":[30,true],"left":[50,true]})");
}

TEST(Scripts, DoWhatTheSameEffectsDoInAScenario) {
  const std::vector<std::array<std::string, 3>> effects = {
      {"spawn", "spawn",
       R"({"template": "archer", "player": 1, "count": 3, "x": 40, "z": 40})"},
      {"spawn", "spawn",
       R"({"template": "cavalry", "player": 1, "x": 90, "z": 40})"},
      {"order", "order",
       R"({"who": {"template": "archer"}, "move": {"x": 9, "z": 9}})"},
      {"changeOwner", "change_owner",
       R"({"who": {"template": "cavalry"}, "player": 2})"},
      {"resources", "resources", R"({"player": 1, "wood": 7})"},
      {"diplomacy", "diplomacy",
       R"({"player": 1, "towards": 2, "stance": "ally"})"},
      {"message", "message", R"({"text": "Déjà vu"})"},
      {"objective", "objective",
       R"({"name": "cross", "text": "Cross.", "state": "done"})"},
      {"lighting", "lighting", R"({"seconds": 9, "to": {"sun_elevation": 5}})"},
      {"disable", "disable", R"({"trigger": "t"})"},
      {"setVariable", "variable", R"({"name": "n", "set": -4})"},
      {"endGame", "end_game", R"({"winners": [2]})"}};
  std::vector<std::string> scripted;
  std::vector<std::string> authored;
  for (const auto& [function, key, argument] : effects) {
    scripted.push_back(
        ScriptJson(fmt::format("world.{}({})", function, argument)));
    authored.push_back(fmt::format(R"({{"{}": {}}})", key, argument));
  }
  Play by_script(
      WithEffects(Meadow(), fmt::format("{}", fmt::join(scripted, ","))));
  Play by_hand(
      WithEffects(Meadow(), fmt::format("{}", fmt::join(authored, ","))));
  by_script.Run(5);
  by_hand.Run(5);
  EXPECT_EQ(RowCount(by_script.Snapshot().units), 4);
  EXPECT_EQ(by_script.Fields(), by_hand.Fields());
}

TEST(Scripts, SeeTheirOwnChangesAndPickNobodyWithAnEmptyList) {
  EXPECT_EQ(StateAfterEffect(R"(
      const ids = world.spawn({template: 'archer', player: 1, count: 3, x: 40, z: 40});
      world.remove({entities: []});
      world.remove({entities: [ids[0]]});
      world.setVariable({name: 'n', add: 2});
      world.objective({name: 'o', state: 'failed'});
      world.message('bare');
      state.a = [world.count({region: 'ford'}), world.entity(ids[0]), world.variable('n'), world.objectiveState('o')])"),
            R"({"a":[2,null,2,"failed"]})");
}

TEST(Scripts, NameTheFieldOfABadArgument) {
  for (const auto& [source, error] : std::map<std::string, std::string>{
           {"world.spawn({template: 'archer', count: 1e6})",
            "world.spawn: count"},
           {"world.spawn({template: 'archer', count: 1.5})",
            "world.spawn: count"},
           {"world.spawn({x: 1})", "template: must be given"},
           {"world.count({playr: 1})", "playr"},
           {"world.remove({player: undefined})", "player is undefined"},
           {"world.remove()", "the argument is missing"},
           {"world.remove({entities: ['hero']})",
            "is neither an id nor a UUID"},
           {"world.order({who: {}})", "give one of move"},
           {"world.height(1)", "z must be a number"},
           {"world.player(1.5)", "whole number"},
           {"world.message('a', 1)", "too many arguments"},
           {"world.holds({not: {script: {source: '1'}}})",
            "not.script: a script cannot run another"}}) {
    const absl::Status status = FirstStepOf(
        WithEffects(Meadow(), ScriptJson("1;\n" + source + ";\n3")));
    EXPECT_THAT(status,
                IsBadInput("trigger 't', effect 1, line 2: Error: world."))
        << source;
    EXPECT_THAT(status, IsBadInput(error));
  }
}

TEST(Scripts, ChangeNothingAsConditions) {
  for (const char* source : {"state.n = 1", "world.message('hello')"}) {
    EXPECT_THAT(
        FirstStepOf(WithTriggers(
            Meadow(), R"("t": {"conditions": [)" + ScriptJson(source) + "]}")),
        IsBadInput("a condition cannot change"));
  }
}

TEST(Scripts, ShareStateWhichSurvivesALoadOnAnotherThread) {
  Play play(WithTriggers(
      Meadow(),
      fmt::format(
          R"("a": {{"repeat": true, "effects": [{}]}}, "b": {{"conditions": [{}, {}]}})",
          ScriptJson("state.waves = (state.waves ?? 0) + 1; state.luck = "
                     "Math.random()"),
          ScriptJson("state.waves > 2"),
          ScriptJson("return state.waves > 4"))));
  play.Run(3);
  const auto loaded =
      Must(TheGame().Load(Must(play.world->Save()), play.revision));
  std::thread([&] { EXPECT_TRUE(loaded->Step(4, {}, {}).ok()); }).join();
  play.Run(4);
  EXPECT_THAT(Firings(play, "b"), ElementsAre(5));
  EXPECT_EQ(Must(loaded->Hash()), play.Hash());
}

TEST(Scripts, DrawNumbersThatDependOnSeedTriggerPlaceAndTickAlone) {
  const std::string draw = ScriptJson(
      "world.message(`${Math.random()}`); world.message(`${Math.random()}`)");
  const auto draws = [&](uint32_t seed, const std::string& other) {
    v1::Scenario map = Meadow();
    map.set_seed(seed);
    Play play(WithTriggers(
        map,
        fmt::format(
            R"({1} "t": {{"repeat": true, "effects": [{0}, {0}]}}, "u": {{"effects": [{0}]}})",
            draw, other)));
    play.Run(2);
    return TextsOf(play, v1::Event::TYPE_MESSAGE);
  };
  const std::vector<std::string> first = draws(1, "");
  EXPECT_EQ(std::set(first.begin(), first.end()).size(), 10);
  EXPECT_EQ(
      draws(1, R"("a": {"effects": [)" + ScriptJson("Math.random()") + "]},"),
      first);
  EXPECT_NE(draws(2, ""), first);
}

TEST(Scripts, LogTheStaticDataThatTheyUse) {
  const auto reads_of = [](const char* source) {
    Play play(WithEffects(WithFord(), ScriptJson(source)));
    play.Run(1);
    return play.reads;
  };
  EXPECT_THAT(reads_of("1"),
              testing::AllOf(Not(Contains(Key("seed"))),
                             Not(Contains(Key("regions.ford")))));
  EXPECT_THAT(reads_of("Math.random()"), Contains(Key("seed")));
  EXPECT_THAT(reads_of("world.region('ford')"), Contains(Key("regions.ford")));
  EXPECT_THAT(reads_of("world.region('gone')"), Contains(Key("regions.*")));
}

TEST(Scripts, AreRefusedWithPathAndLineIfTheyDoNotCompile) {
  const v1::Scenario nested = WithTriggers(
      Meadow(),
      R"("t": {"conditions": [{"not": {"any": {"conditions": [{"death": {}}, )" +
          ScriptJson("1;\n)") + "]}}}]}");
  for (int attempt = 0; attempt < 2; ++attempt) {
    EXPECT_THAT(TheGame().CheckStatics(nested),
                IsBadInput("triggers.t.conditions.0.not.any.conditions.1."
                           "script.source: line 2: SyntaxError"));
  }
  const auto of_length = [](size_t bytes) {
    return TheGame().CheckStatics(
        WithEffects(Meadow(), ScriptJson(std::string(bytes, ' '))));
  };
  EXPECT_TRUE(of_length(1 << 20).ok());
  EXPECT_THAT(of_length((1 << 20) + 1), IsBadInput("limit of 1 MiB"));
}

TEST(Scripts, HaveExactlyTheFunctionsThatAreDeclared) {
  const std::string text = ScriptingDoc("retake.d.ts");
  const std::regex method(R"(\n    (\w+)\()");
  const std::vector<std::string> declared(
      std::sregex_token_iterator(text.begin(), text.end(), method, 1),
      std::sregex_token_iterator());
  EXPECT_THAT(declared,
              testing::UnorderedElementsAreArray(WorldFunctionNames()));
}

TEST(Scripts, InTheManualRun) {
  v1::Scenario map = WithFord();
  PutSquad(map, 1, 10, 10, 3);
  const std::string text = ScriptingDoc("scripting.md");
  const std::regex block("```js\n([^`]*)```");
  const std::vector<std::string> examples(
      std::sregex_token_iterator(text.begin(), text.end(), block, 1),
      std::sregex_token_iterator());
  EXPECT_EQ(examples.size(), 4);
  for (const std::string& example : examples)
    EXPECT_NO_THROW(StateAfterEffect(example, map)) << example;
}

}  // namespace
}  // namespace retake::rts
