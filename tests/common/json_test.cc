#include "common/blank_scenario.h"
#include "common/json/path.h"
#include "common/json/reader.h"
#include "common/json/writer.h"
#include "common/scenario_file.h"
#include "retake/v1/input.pb.h"
#include "tests/support/status_matchers.h"

namespace retake {
namespace {

using ::testing::HasSubstr;

v1::Scenario SmallScenario() {
  v1::Scenario scenario = Must(BlankScenario(2, 10));
  scenario.mutable_info()->set_name("Pont d'Évreux \"été\"\n\x1b");
  scenario.mutable_terrain()->set_ground(3, v1::GROUND_LAVA);
  scenario.mutable_terrain()->set_heights(4, -1250);
  v1::Entity& tree = (*scenario.mutable_entities())["a"];
  tree.set_template_("tree");
  tree.set_x(0.1);
  return scenario;
}

absl::Status Parse(const std::string& members) {
  return ParseScenario("{\"retake_scenario\": 1,\n" + members + "}").status();
}

FieldPath PathTo(std::string_view text) {
  return Must(FieldPath::Parse(*v1::Scenario::descriptor(), text));
}

TEST(ScenarioFile, StartsWithItsVersionAndReadsBackEqual) {
  const v1::Scenario scenario = SmallScenario();
  const std::string text = SerializeScenario(scenario);
  EXPECT_TRUE(text.starts_with("{\n  \"retake_scenario\": 1,\n"));
  const v1::Scenario read = Must(ParseScenario(text));
  EXPECT_EQ(read.info().name(), scenario.info().name());
  EXPECT_EQ(read.entities().at("a").x(), 0.1);
  EXPECT_EQ(SerializeScenario(read), text);
}

TEST(ScenarioFile, HoldsPropertiesAsPlainValues) {
  const v1::Scenario read = Must(ParseScenario(
      R"({"retake_scenario": 1, "properties":
          {"a": 0, "b": "", "c": false, "d": -2.5, "e": "7", "f": null}})"));
  EXPECT_TRUE(read.properties().at("a").has_number());
  EXPECT_EQ(read.properties().at("e").text(), "7");
  EXPECT_THAT(ToJson(read),
              HasSubstr(R"({"a":0,"b":"","c":false,"d":-2.5,"e":"7"})"));
  v1::WorldEdit::Update removal;
  Must(FromJson(R"({"properties": {"a": null}})", removal));
  EXPECT_EQ(ToJson(removal), R"({"properties":{"a":null}})");
  for (const std::string nested : {R"({"number": 1})", "[1]"}) {
    EXPECT_THAT(Parse(R"("properties": {"gold": )" + nested + "}"),
                testing::AllOf(IsBadInput("properties.gold"),
                               IsBadInput("a number, text")));
  }
  EXPECT_THAT(
      FieldPath::Parse(*v1::Scenario::descriptor(), "properties.gold.number"),
      IsBadInput("'gold' is a plain value"));
}

TEST(ScenarioFile, GivesEachObjectAndTerrainRowOneLineInOrder) {
  v1::Scenario scenario = SmallScenario();
  *scenario.mutable_terrain() = Must(BlankScenario(12, 1)).terrain();
  const std::string text = SerializeScenario(scenario);
  EXPECT_THAT(text, HasSubstr(R"("a": {"template": "tree", "x": 0.1})"));
  EXPECT_THAT(text, HasSubstr("\n      0,0,0,0,0,0,0,0,0,0,0,0,0,\n"));
  EXPECT_LT(text.find("\"9\":"), text.find("\"10\":"));
}

TEST(ScenarioFile, TakesAnyKeyOrderLetterCaseAndEncoding) {
  const std::string text =
      "{\"Terrain\": {\"waterLevel\": 2, \"GROUND\": [\"Lava\", "
      "\"GROUND_SAND\"]},\r\n\"seed\": 7.0, \"retake_scenario\": 1}";
  std::string utf16 = "\xff\xfe";
  for (const char letter : text) utf16 += {letter, '\0'};
  for (const std::string& bytes : {text, "\xef\xbb\xbf" + text, utf16}) {
    EXPECT_EQ(ToJson(Must(ParseScenario(bytes))),
              R"({"retake_scenario":1,"seed":7,"terrain":)"
              R"({"water_level":2,"ground":["lava","sand"]}})");
  }
}

TEST(ScenarioFile, MistakesNameTheLineAndPath) {
  EXPECT_THAT(Parse(R"("players": {"1": {"resources": {"fod": 1}}})"),
              IsBadInput("line 2: players.1.resources: unknown field 'fod'; "
                         "did you mean 'food'?"));
  EXPECT_THAT(Parse("\"terrain\": {\"heights\": [0,\n1.5]}"),
              IsBadInput("line 3: terrain.heights.1: expected a whole number"));
  EXPECT_THAT(Parse(R"("seed": -1)"), IsBadInput("seed: expected a whole"));
  EXPECT_THAT(Parse(R"("info": [])"), IsBadInput("but found a list"));
  EXPECT_THAT(Parse(R"("terrain": {"ground": "lava"})"),
              IsBadInput("expected a list"));
  EXPECT_THAT(Parse(R"("terrain": {"ground": ["larva"]})"),
              IsBadInput("did you mean 'lava'?"));
  EXPECT_THAT(Parse(R"("seed": 1, "Seed": 2)"), IsBadInput("given twice"));
  EXPECT_THAT(Parse(R"("entities": {"a": {}, "a": {}})"),
              IsBadInput("entities: 'a' is given twice"));
  EXPECT_THAT(Parse(R"("players": {"one": {}})"), IsBadInput("whole number"));
  EXPECT_THAT(Parse(R"("seed": 1,)"), IsBadInput("line 2: not valid JSON"));
  EXPECT_THAT(Parse("\"uuid\": \"\xe9\""),
              IsBadInput("line 2: this is not UTF"));
}

TEST(ScenarioFile, OtherFilesAreToldApart) {
  EXPECT_THAT(ParseScenario(" \n"), IsBadInput("empty"));
  EXPECT_THAT(ParseScenario("<Scenario/>"), IsBadInput("import-0ad"));
  EXPECT_THAT(ParseScenario("{}"), IsBadInput("not a Retake scenario"));
  EXPECT_THAT(ParseScenario(R"({"retake_scenario": 2, "new": 1})"),
              IsBadInput("format 2 is newer"));
  EXPECT_THAT(ParseScenario(SerializeScenario(SmallScenario()).substr(0, 300)),
              IsBadInput("cut off"));
}

TEST(Json, IdsAreHexadecimalAndOneofsExclusive) {
  v1::Order order;
  Must(FromJson(R"({"entities": ["FF00000000000001"], "stop": {}})", order));
  EXPECT_EQ(order.entities(0), 0xff00000000000001);
  EXPECT_EQ(ToJson(order, {.defaults = true}),
            R"({"player":0,"entities":["ff00000000000001"],"stop":{}})");
  order.Clear();
  EXPECT_THAT(FromJson(R"({"stop": {}, "move": {}})", order),
              IsBadInput("only one of 'stop' and 'move'"));
}

TEST(FieldPath, SetsGetsAndRemovesEveryShapeOfValue) {
  v1::Scenario scenario = SmallScenario();
  const std::vector<std::pair<std::string, std::string>> values = {
      {"Players.1.resources.FOOD", "500"},
      {"diplomacy.1.towards.2", "\"ally\""},
      {"templates.ram", R"({"health":9})"},
      {"terrain.heights.2", "7"},
      {"terrain.heights.9", "8"}};
  for (const auto& [path, json] : values) {
    Must(PathTo(path).Set(json, scenario));
    EXPECT_EQ(Must(PathTo(path).Get(scenario)), json);
  }
  EXPECT_EQ(scenario.players().at(1).resources().wood(), 300);
  Must(PathTo("terrain.heights.0").Set("null", scenario));
  EXPECT_EQ(Must(PathTo("terrain.heights").Get(scenario)),
            "[0,7,0,-1250,0,0,0,0,8]");
  Must(PathTo("templates.ram").Set("null", scenario));
  EXPECT_TRUE(scenario.templates().empty());
  EXPECT_THAT(PathTo("players.11.name").Get(scenario),
              FailsWith(absl::StatusCode::kNotFound, "'players' has no '11'"));
  EXPECT_THAT(PathTo("terrain.heights.50").Set("1", scenario),
              FailsWith(absl::StatusCode::kNotFound, "has 9 elements"));
}

TEST(FieldPath, AnchorCoversAllThatSetCanCreate) {
  const v1::Scenario scenario = SmallScenario();
  EXPECT_EQ(PathTo("info.name").Anchor(scenario).text(), "info.name");
  EXPECT_EQ(PathTo("templates.ram.attack.damage").Anchor(scenario).text(),
            "templates.ram");
  EXPECT_EQ(PathTo("terrain.heights.3").Anchor(scenario).text(),
            "terrain.heights");
}

TEST(FieldPath, RefusesWhatTheSchemaLacks) {
  const auto& type = *v1::Scenario::descriptor();
  EXPECT_THAT(FieldPath::Parse(type, "info.nmae"), IsBadInput("'name'?"));
  EXPECT_THAT(FieldPath::Parse(type, "seed.x"), IsBadInput("plain value"));
  EXPECT_THAT(FieldPath::Parse(type, "players."), IsBadInput("key is missing"));
  EXPECT_THAT(FieldPath::Parse(type, "terrain.ground.-1"),
              IsBadInput("position"));
}

}  // namespace
}  // namespace retake
