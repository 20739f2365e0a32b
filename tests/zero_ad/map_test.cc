#include <fmt/format.h>

#include <cmath>

#include "absl/strings/str_replace.h"
#include "common/blank_scenario.h"
#include "common/json/writer.h"
#include "common/scenario_file.h"
#include "editor_client/zero_ad/ground.h"
#include "tests/support/status_matchers.h"
#include "tests/zero_ad/fixtures.h"

namespace retake::zero_ad {
namespace {

using ::testing::Contains;
using ::testing::ContainsRegex;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

class ZeroAdMapTest : public ::testing::Test, protected Workshop {
 protected:
  Import ImportBody(const std::string& body) const {
    return Must(ImportXml(MapXml(body)));
  }
};

TEST_F(ZeroAdMapTest, EveryHeightComesBackFromItsMillimetres) {
  PmpFixture pmp(16);
  for (size_t i = 0; i < pmp.heights.size(); ++i) pmp.heights[i] = i;
  const v1::Terrain terrain = Must(ImportPmp(pmp.Bytes())).scenario.terrain();
  ASSERT_EQ(terrain.tiles(), 256);
  EXPECT_EQ(terrain.heights(1), 11);
  EXPECT_EQ(terrain.heights(92), 1000);
  for (size_t i = 0; i < pmp.heights.size(); ++i) {
    ASSERT_EQ(std::lround(terrain.heights(i) * 0.092), pmp.heights[i]);
  }
}

TEST_F(ZeroAdMapTest, TilesAreReadPatchByPatchAndKeptForExport) {
  PmpFixture pmp(2);
  pmp.textures = {"meadow_grass", "deep_snow", "meadow_grass", "plaid"};
  // The second patch is the south-eastern one; this is its row 2, column 3.
  pmp.tiles[256 + 2 * 16 + 3] = {.texture = 1, .priority = -4};
  pmp.tiles[2 * 256] = {.texture = 2};
  const Import result = Must(ImportPmp(pmp.Bytes()));
  const auto& ground = result.scenario.terrain().ground();
  EXPECT_EQ(ground[2 * 32 + 19], v1::GROUND_SNOW);
  EXPECT_EQ(std::ranges::count(ground, v1::GROUND_GRASS), 32 * 32 - 1);
  const v1::ZeroAdTiles& kept = result.scenario.zero_ad().tiles();
  EXPECT_EQ(ToJson(kept.textures(1)),
            R"({"name":"deep_snow","ground":"snow"})");
  EXPECT_EQ(kept.indices(16 * 32), 2);
  EXPECT_EQ(kept.priorities(2 * 32 + 19), -4);
  EXPECT_THAT(kept.second_indices(), IsEmpty());
  EXPECT_THAT(result.warnings,
              Contains("Unrecognised textures, made grass: 1 (plaid)"));
}

TEST(ZeroAdGroundTest, NamesGiveTheMaterialThatShowsMost) {
  const std::map<std::string, v1::Ground> cases = {
      {"LavaTest03", v1::GROUND_LAVA},
      {"LavaTest06", v1::GROUND_ROCK},
      {"LavaHard", v1::GROUND_ROCK},
      {"north_cliff_snow", v1::GROUND_ROCK},
      {"north_rocks_grass", v1::GROUND_GRASS},
      {"north_grass_snow_50", v1::GROUND_SNOW},
      {"desert_city_tile_dirt", v1::GROUND_ROAD},
      {"desert_rock", v1::GROUND_ROCK},
      {"desert_dirt_7", v1::GROUND_DIRT},
      {"wetseason_forestfloor", v1::GROUND_FOREST},
      {"nice_mud", v1::GROUND_MUD},
  };
  for (const auto& [name, ground] : cases) {
    EXPECT_EQ(GroundOfTexture(name), ground) << name;
  }
}

TEST_F(ZeroAdMapTest, ABareFlatMapIsAValidScenario) {
  const v1::Scenario scenario = ImportBody("").scenario;
  EXPECT_EQ(scenario.terrain().tiles(), 16);
  EXPECT_THAT(scenario.terrain().heights(), ::testing::Each(10'000));
  EXPECT_THAT(scenario.terrain().ground(), ::testing::Each(v1::GROUND_SAND));
  EXPECT_EQ(scenario.info().name(), "flat");
  Must(Admitted(scenario));
}

TEST_F(ZeroAdMapTest, LightAndWaterComeOver) {
  const v1::Scenario scenario = ImportBody(R"(<Environment>
      <SunColor r="2" g="1" b="0"/><AmbientColor r="0.2" g="0.4" b="0.6"/>
      <SunElevation angle="0.523599"/><SunRotation angle="-1.570796"/>
      <Water><WaterBody><Height> 12.5 </Height></WaterBody></Water>
      </Environment>)")
                                    .scenario;
  EXPECT_EQ(scenario.terrain().water_level(), 12.5);
  // Light that travels west comes from a sun in the east.
  EXPECT_EQ(ToJson(scenario.lighting()),
            R"({"sun":{"r":255,"g":128},"ambient":{"r":51,"g":102,"b":153},)"
            R"("sun_elevation":45,"sun_azimuth":90})");
}

TEST_F(ZeroAdMapTest, ALeadingGaiaSlotIsNoPlayer) {
  for (const std::string gaia : {"", "null,", R"("",)"}) {
    const std::string slots =
        gaia + R"({"Name":"Zoë","Color":{"r":1,"g":2,"b":3}}, {}, "")";
    const auto players =
        ImportBody(SettingsXml(R"({"PlayerData":[)" + slots + "]}"))
            .scenario.players();
    ASSERT_EQ(players.size(), 3) << gaia;
    EXPECT_EQ(players.at(1).name(), "Zoë");
    EXPECT_EQ(ToJson(players.at(1).colour()), R"({"r":1,"g":2,"b":3})");
    EXPECT_EQ(players.at(2).name(), DefaultPlayer(2).name());
  }
}

TEST_F(ZeroAdMapTest, WhatIsNotModelledIsKeptAndCounted) {
  const std::string settings = SettingsXml(
      R"({"Name":"Ford","Description":"A [color=\"red\"]wet[/color] day",)"
      R"("TriggerScripts":["a.js","b.js"],"LockTeams":true,"RevealMap":false,)"
      R"("PlayerData":[{"Team":-1,"AIDiff":2,"Civ":"red"}]})");
  const std::string paths = R"(<Paths><Path name="intro"/></Paths>)";
  const Import result =
      ImportBody(settings + EntitiesXml({}) + paths + "<Script>go()</Script>");
  EXPECT_EQ(result.scenario.players().at(1).civilisation(), "");
  EXPECT_EQ(result.scenario.info().name(), "Ford");
  EXPECT_EQ(result.scenario.info().description(), "A wet day");
  EXPECT_THAT(result.scenario.zero_ad().sections(),
              ElementsAre(HasSubstr("dry_sand"), settings, "<Entities/>", paths,
                          "<Script>go()</Script>"));
  EXPECT_THAT(result.warnings,
              ElementsAre(ContainsRegex("^Inline.*: 1 .<Script> at line 3"),
                          ContainsRegex("^Map settings.*: 1 .LockTeams.$"),
                          ContainsRegex("^Trigger.*: 2 .a.js, b.js.$"),
                          ContainsRegex("^Player settings.*: 1 .AIDiff.$"),
                          ContainsRegex("^Cinematic.*left out: 1 .intro.$"),
                          ContainsRegex("^Civilisations.*: 1 .red.$"),
                          ContainsRegex("^Victory.*no two enemies")));
}

TEST_F(ZeroAdMapTest, EveryTriggerScriptIsNamedHoweverManyThereAre) {
  const std::string folder(120, 'x');
  EXPECT_THAT(ImportBody(SettingsXml(fmt::format(
                             R"({{"TriggerScripts":["{0}/a.js","{0}/b.js"]}})",
                             folder)))
                  .warnings,
              Contains(ContainsRegex("2 .x+/a.js, x+/b.js.$")));
}

TEST_F(ZeroAdMapTest, TeamsStocksLimitsAndBotsComeOver) {
  const v1::Scenario scenario = ImportBody(SettingsXml(R"({"PlayerData":[
      {"Team":0,"Resources":{"food":0,"metal":75},"PopulationLimit":40},
      {"Team":0,"AI":""}, {"Team":-1,"AI":null},
      {"Team":-1,"Diplomacy":[-1,0,-1,1]}],
      "StartingResources":500,"PopulationCap":150})"))
                                    .scenario;
  const auto& players = scenario.players();
  EXPECT_EQ(ToJson(players.at(1).resources()),
            R"({"wood":500,"stone":500,"metal":75})");
  EXPECT_EQ(players.at(1).population_limit(), 40);
  EXPECT_EQ(players.at(2).population_limit(), 150);
  for (const auto& [number, player] : players) {
    EXPECT_EQ(player.ai(), number == 4) << number;
  }
  EXPECT_EQ(scenario.diplomacy_size(), 3);
  EXPECT_EQ(ToJson(scenario.diplomacy().at(2)), R"({"towards":{"1":"ally"}})");
  EXPECT_EQ(ToJson(scenario.diplomacy().at(4)),
            R"({"towards":{"1":"neutral","3":"ally"}})");
  EXPECT_TRUE(ImportBody(SettingsXml(R"({"PlayerData":[{"AI":"petra"}]})"))
                  .scenario.players()
                  .at(1)
                  .ai());
  Must(Admitted(scenario));
}

TEST_F(ZeroAdMapTest, ConquestIsTheDefaultWhereThereIsAnEnemyToConquer) {
  const std::map<std::string, v1::Victory> cases = {
      {"{}", v1::VICTORY_CONQUEST},
      {R"({"VictoryConditions":["conquest_units"]})", v1::VICTORY_CONQUEST},
      {R"({"VictoryConditions":[]})", v1::VICTORY_NONE},
      {R"({"VictoryConditions":["wonder"]})", v1::VICTORY_NONE},
      {R"({"PlayerData":[{"Team":1},{"Team":1}]})", v1::VICTORY_NONE},
  };
  const std::string armies =
      EntitiesXml({Placed("units/a", 1), Placed("units/a", 2)});
  for (const auto& [settings, victory] : cases) {
    EXPECT_EQ(ImportBody(SettingsXml(settings) + armies).scenario.victory(),
              victory)
        << settings;
  }
}

TEST_F(ZeroAdMapTest, APathsPositionsAndTargetsMeetInEveryKey) {
  const v1::Scenario scenario = ImportBody(R"(<Paths>
      <Path name="tour" timescale="2">
        <Node deltatime="0"><Position x="0" y="9" z="0"/>
          <Target x="0" y="0" z="40"/></Node>
        <Node deltatime="2"><Position x="10" y="9" z="0"/></Node>
        <Node deltatime="2"><Target x="0" y="0" z="60"/></Node>
        <Node deltatime="4"><Position x="40" y="9" z="0"/></Node></Path>
      <Path name="blind">
        <Node deltatime="0"><Position x="1" y="2" z="3"/></Node>
        <Node deltatime="1"><Position x="5" y="2" z="3"/></Node></Path>
      </Paths>)")
                                    .scenario;
  EXPECT_EQ(ToJson(scenario.cinematics().at("tour")),
            R"({"keys":[{"position":{"y":9},"target":{"z":40}},)"
            R"({"time":1,"position":{"x":10,"y":9},"target":{"z":50}},)"
            R"({"time":2,"position":{"x":20,"y":9},"target":{"z":60}},)"
            R"({"time":4,"position":{"x":40,"y":9},"target":{"z":60}}]})");
  EXPECT_EQ(scenario.cinematics().at("blind").keys(1).target().x(), 9);
  Must(Admitted(scenario));
}

TEST_F(ZeroAdMapTest, AnEntityKeepsWhatRetakeDoesNotModel) {
  const Import result = ImportBody(EntitiesXml({
      R"(<Template>units/x/archer</Template><Player>2</Player>
         <Position x="1.23456" z="63.5"/><Orientation y="-1.5708"/>
         <Actor seed="0"/><Obstruction group="7" group2="8"/>
         <Garrison><GarrisonedEntity uid="2"/></Garrison>
         <Turrets><Turret uid="3"/></Turrets>)",
      R"(<Template>gaia/tree/elm</Template>
         <Position x="-3" z="70"/><Orientation y="7.85398"/>)",
  }));
  EXPECT_EQ(
      ToJson(WithUid(result.scenario, 1)),
      R"({"template":"archer","player":2,"x":1.23456,"z":63.5,)"
      R"("angle":-90.0002,"zero_ad":{"uid":1,"template":"units/x/archer",)"
      R"("seed":0,"group":7,"group2":8,"garrison":[2],)"
      R"("other_xml":"<Turrets><Turret uid=\"3\"/></Turrets>"}})");
  EXPECT_EQ(ToJson(WithUid(result.scenario, 2)),
            R"({"template":"tree","z":64,"angle":89.9999,"zero_ad":{"uid":2,)"
            R"("template":"gaia/tree/elm","unowned":true,"x":-3,"z":70,)"
            R"("radians":7.85398}})");
  for (const char* line :
       {"^Objects off the map.*: 1 ", "^Garrisoned.*: 1 ",
        "^Players.*added: 2 ", "^Entities with parts.*: 1 "}) {
    EXPECT_THAT(result.warnings, Contains(ContainsRegex(line)));
  }
  Must(Admitted(result.scenario));
}

TEST_F(ZeroAdMapTest, WithoutGameDataEachObjectGetsTheNearestBuiltIn) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"units/x/support_female_citizen", "worker"},
      {"units/x/infantry_pikeman_b", "spearman"},
      {"units/x/infantry_slinger_b", "archer"},
      {"skirmish/units/default_cavalry", "cavalry"},
      {"structures/x/house", "house"},
      {"structures/x/stable", "barracks"},
      {"structures/x/civil_centre", "town_centre"},
      {"structures/x/farmstead", "storehouse"},
      {"structures/x/field", "farm"},
      {"structures/x/sentry_tower", "tower"},
      {"structures/x/wall_long", "wall"},
      {"gaia/tree/stone_pine", "tree"},
      {"gaia/fruit/berry_01", "berry_bush"},
      {"gaia/fruit/apple", "berry_bush"},
      {"gaia/rock/big", "stone_mine"},
      {"gaia/ore/big", "metal_mine"},
      {"gaia/ruins/stone_lion", "boulder"},
      {"structures/fence_stone", "boulder"},
      {"birds/crow", "marker"},
      {"actor|props/flora/fern.xml", "bush"},
      {"actor|props/flora/grass_tall.xml", "grass"},
      {"actor|props/flora/flowers.xml", "flowers"},
      {"actor|geology/pebble.xml", "stones"},
  };
  std::vector<std::string> items;
  items.reserve(cases.size());
  for (const auto& [name, built_in] : cases) items.push_back(Placed(name));
  const Import result = ImportBody(EntitiesXml(items));
  for (size_t i = 0; i < cases.size(); ++i) {
    EXPECT_EQ(WithUid(result.scenario, i + 1).template_(), cases[i].second);
  }
  EXPECT_EQ(result.scenario.nonentities_size(), 4);
  EXPECT_EQ(result.scenario.zero_ad().stand_ins_size(), cases.size());
  EXPECT_THAT(result.warnings, Contains(ContainsRegex("^Birds.*: 1 ")));
  Must(Admitted(result.scenario));
}

TEST_F(ZeroAdMapTest, TheSameMapGivesTheSameFileInAnyEncoding) {
  const std::string xml = MapXml(SettingsXml("{\n\"Name\": \"Ford\"}") +
                                 EntitiesXml({Placed("gaia/tree/elm")}));
  std::string utf16 = "\xff\xfe";
  for (const char letter : xml) utf16 += {letter, '\0'};
  const std::string expected = SerializeScenario(Must(ImportXml(xml)).scenario);
  for (const std::string& variant :
       {xml, utf16, "\xef\xbb\xbf" + xml,
        absl::StrReplaceAll(xml, {{"\n", "\r\n"}})}) {
    EXPECT_EQ(SerializeScenario(Must(ImportXml(variant)).scenario), expected);
  }
  EXPECT_EQ(SerializeScenario(Must(ParseScenario(expected))), expected);
}

TEST_F(ZeroAdMapTest, BadXmlIsRefusedWithItsLine) {
  std::string deep;
  for (int i = 0; i < 100'000; ++i) deep += "<a>";
  for (int i = 0; i < 100'000; ++i) deep += "</a>";
  const std::string tree = "<Template>gaia/tree/elm</Template>";
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"<Entities>\n</Paths>", "line 4: malformed or truncated XML"},
      {deep, "line 3: nested deeper than the limit of 64"},
      {"<Terrain/>", "line 3: there is a second <Terrain>"},
      {"<Script>&#xD800;</Script>", "line 3: refers to a character"},
      {EntitiesXml({Placed("a"), tree}), "line 4: <Entity> has no <Position>"},
      {EntitiesXml({tree + "<Position x='nan' z='1'/>"}),
       "line 3: x of <Position> must be a number, not 'nan'"},
      {EntitiesXml({tree + "<Position x='1'/>"}),
       "line 3: <Position> has no z"},
      {EntitiesXml({Placed("a", 17)}),
       "line 3: <Player> must be a whole number from 0 to 16"},
      {absl::StrReplaceAll(EntitiesXml({Placed("a"), Placed("a")}),
                           {{"uid='2'", "uid='1'"}}),
       "line 4: uid 1 is used twice"},
      {SettingsXml("\n{\n\"Name\": oops}"), "line 5: malformed JSON"},
      {SettingsXml(R"({"Seed":1e999})"), "line 3: malformed JSON"},
      {SettingsXml(std::string(9999, '[') + std::string(9999, ']')),
       "line 3: the JSON is nested deeper"},
      {SettingsXml(R"({"PlayerData":[{"Color":{"r":256,"g":0,"b":0}}]})"),
       "line 3: player 1: Color needs"},
      {SettingsXml(
           fmt::format(R"({{"PlayerData":[{}]}})",
                       fmt::join(std::vector<std::string>(17, "{}"), ","))),
       "line 3: there are 17 players, and the limit is 16"},
      {SettingsXml(R"({"PlayerData":[{"Resources":{"wood":-1}}]})"),
       "line 3: player 1: wood must be a number from 0"},
      {"<Paths><Path timescale='0'/></Paths>", "line 3: timescale must be"},
      {"<Paths><Path>\n<Node deltatime='-1'/></Path></Paths>",
       "line 4: a path must run forwards"},
      {"<Environment><Water><WaterBody><Height>1e9</Height></WaterBody></Water>"
       "</Environment>",
       "line 3: the water must lie within"},
  };
  for (const auto& [body, error] : cases) {
    EXPECT_THAT(ImportXml(MapXml(body)), IsBadInput("flat.xml: " + error));
  }
  EXPECT_THAT(ImportXml("<Entity/>"), IsBadInput("not <Scenario>"));
  EXPECT_THAT(ImportXml("<Scenario version='7'/>"), IsBadInput(".pmp file"));
}

TEST_F(ZeroAdMapTest, OversizedMapsAreRefused) {
  std::string crowd;
  for (int i = 0; i <= 250'000; ++i) crowd += "<Entity/>";
  EXPECT_THAT(ImportXml(MapXml("<Entities>" + crowd + "</Entities>")),
              IsBadInput("250001 entities, and the limit is 250000"));
  EXPECT_THAT(
      ImportXml("<Scenario version='7'><Terrain patches='65'/></Scenario>"),
      IsBadInput("1040 tiles wide, and the limit is 1024"));
  PmpFixture pmp(1);
  pmp.patches = 0x10000001;
  EXPECT_THAT(ImportPmp(pmp.Bytes()), IsBadInput("4294967312 tiles wide"));
}

TEST_F(ZeroAdMapTest, ADamagedPmpIsRefused) {
  PmpFixture pmp(1);
  const std::string whole = pmp.Bytes();
  for (size_t size = 0; size < whole.size(); size += size < 620 ? 7 : 409) {
    EXPECT_THAT(ImportPmp(whole.substr(0, size)),
                IsBadInput("hills.pmp: truncated"));
  }
  EXPECT_THAT(ImportPmp(whole + "x"), IsBadInput("after the last tile"));
  EXPECT_THAT(ImportPmp("X" + whole), IsBadInput("not a 0 A.D. terrain file"));
  EXPECT_THAT(ImportPmp("PSMP\6" + whole.substr(5)), IsBadInput("version 6"));
  pmp.tiles[17].texture = 1;
  EXPECT_THAT(ImportPmp(pmp.Bytes()), IsBadInput("tile 1,1 uses texture 1"));
}

}  // namespace
}  // namespace retake::zero_ad
