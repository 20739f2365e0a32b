#include <sys/resource.h>

#include <csignal>

#include "common/blank_scenario.h"
#include "common/built_in_roster.h"
#include "common/files.h"
#include "common/ids.h"
#include "common/json/reader.h"
#include "tests/zero_ad/export_fixture.h"

namespace retake::zero_ad {
namespace {

using ZeroAdExportTest = ExportFixture;

// As Atlas lays a map out, with the oddities of the shipped ones.
constexpr std::string_view kAtlasMap = R"(<?xml version="1.0" encoding="UTF-8"?>

<Scenario version="7">
	<Environment>
		<SkySet>dusk</SkySet>
		<SunColor r="1.40625" g="1.1" b="0.7"/>
		<SunElevation angle="0.712345"/>
		<Water>
			<WaterBody>
				<Type>ocean</Type>
				<Height>15.7377</Height>
			</WaterBody>
		</Water>
	</Environment>
	<ScriptSettings><![CDATA[
{ "Name": "[color=\"red\"]Ford[/color]", "Odd": [1.50],
  "VictoryConditions": ["conquest_units", "wonder"],
  "PlayerData": [null, {"Civ": "rome", "Team": 3}, {"Team": 3}, ""] }
]]></ScriptSettings>
	<Entities>
		<Entity uid="11">
			<Template>structures/rome/fortress</Template>
			<Player>1</Player>
			<Garrison>
				<GarrisonedEntity uid="12"/>
			</Garrison>
			<Position x="20.12345" z="30.5"/>
			<Orientation y="-14.13717"/>
			<Obstruction group="11" group2="99"/>
			<Actor seed="-7"/>
		</Entity>
		<Entity uid="12">
			<Template>skirmish/units/default_cavalry</Template>
			<Player>2</Player>
			<Position x="-172.5" z="8"/>
			<Orientation y="2.35621"/>
		</Entity>
		<Entity uid="40">
			<Template>birds/buzzard</Template>
			<Position x="1" z="2"/>
			<Orientation y="0"/>
		</Entity>
		<Entity uid="41">
			<Template>actor|props/flora/reeds &amp; co.xml</Template>
			<Position x="3" z="4"/>
			<Orientation y="0.00001"/>
		</Entity>
	</Entities>
	<Paths>
		<Path name="fly by" timescale="2" orientation="target" mode="ease_in" style="growth">
			<Node deltatime="0">
				<Position x="1" y="20" z="3"/>
			</Node>
			<Node deltatime="4">
				<Position x="9" y="20" z="3"/>
			</Node>
		</Path>
	</Paths>
	<Script><![CDATA[if (1 < 2) warn("hello");]]></Script>
</Scenario>
)";

PmpFixture VariedTerrain() {
  PmpFixture pmp(2);
  pmp.textures = {"thin_grass", "meadow_grass", "plaid", "dry_sand", "plaid"};
  for (size_t i = 0; i < pmp.heights.size(); ++i) pmp.heights[i] = i * 7919;
  pmp.heights[5] = UINT16_MAX;
  for (size_t i = 0; i < pmp.tiles.size(); ++i) {
    pmp.tiles[i].texture = i % 7 < 5 ? i % 7 : 1;
    pmp.tiles[i].priority = static_cast<int>(i % 5) - 2;
  }
  pmp.tiles[300].second = 2;
  return pmp;
}

class ZeroAdAtlasExportTest : public ExportFixture {
 protected:
  ZeroAdAtlasExportTest() {
    const Files files = {{"ford.xml", std::string(kAtlasMap)},
                         {"ford.pmp", terrain_.Bytes()}};
    scenario_ = Must(ImportMap({Write(files) / "ford.xml", {}})).scenario;
  }

  PmpFixture terrain_ = VariedTerrain();
};

TEST_F(ZeroAdAtlasExportTest, AnUneditedMapComesBackByteForByte) {
  ExportAndRead();
  EXPECT_EQ(Must(ReadFile(out_)), kAtlasMap);
  EXPECT_TRUE(pmp_ == terrain_.Bytes());
  EXPECT_THAT(exported_.warnings, ::testing::IsEmpty());
}

TEST_F(ZeroAdAtlasExportTest, OnlyEditedHeightsAndTilesChange) {
  v1::Terrain& edited = *scenario_.mutable_terrain();
  edited.set_heights(2 * 33 + 1, 12'500);
  terrain_.heights[2 * 33 + 1] = 1150;
  // Sand, painted with the commonest of the map's grasses.
  edited.set_ground(3, v1::GROUND_GRASS);
  terrain_.tiles[3].texture = 1;
  // The map has no snow. This tile is in the second patch.
  edited.set_ground(32 + 17, v1::GROUND_SNOW);
  terrain_.textures.emplace_back("alpine_snow_01");
  terrain_.tiles[256 + 17].texture = 5;
  ExportAndRead();
  EXPECT_TRUE(pmp_ == terrain_.Bytes());
  EXPECT_EQ(Must(ReadFile(out_)), kAtlasMap);
}

TEST_F(ZeroAdAtlasExportTest, AMovedEntityKeepsAllElse) {
  Imported(11).set_x(50);
  Imported(12).set_z(9);
  Imported(12).set_angle(90);
  ExportAndRead();
  EXPECT_EQ(Text("//Entity[@uid=11]/Position/@x"), "50");
  EXPECT_EQ(Text("//Entity[@uid=11]/Orientation/@y"), "-14.13717");
  EXPECT_EQ(Text("//Entity[@uid=11]/Garrison/*/@uid"), "12");
  EXPECT_EQ(Text("//Entity[@uid=12]/Position/@x"), "0");
  EXPECT_EQ(Text("//Entity[@uid=12]/Orientation/@y"), "1.5708");
}

TEST_F(ZeroAdAtlasExportTest, ACopyHasItsOwnUidAndHoldsNothing) {
  const v1::Entity original = Imported(11);
  Add("") = original;
  ExportAndRead();
  EXPECT_EQ(exported_.entities, 5);
  EXPECT_EQ(Text("//Entity[@uid=2000]/Template"), "structures/rome/fortress");
  EXPECT_EQ(Text("count(//Garrison | //Obstruction)"), "2");
  EXPECT_THAT(exported_, Warns("hold nothing now: 1"));
}

TEST_F(ZeroAdAtlasExportTest, AGarrisonLetsGoOfEnemiesAndTheRemoved) {
  Imported(12).set_player(3);
  ExportAndRead();
  EXPECT_EQ(Text("count(//Garrison)"), "0");
  Remove(12);
  ExportAndRead();
  EXPECT_EQ(Text("count(//Garrison)"), "0");
  EXPECT_THAT(exported_, Warns("gone or changed: 1 (uid 12)"));
}

TEST_F(ZeroAdAtlasExportTest, OnASkirmishMapNewObjectsArePlaceholders) {
  const v1::Entity archer = Add("archer", 1);
  Imported(11).set_template_("house");
  ExportAndRead();
  EXPECT_EQ(TemplateOf(archer), "skirmish/units/default_infantry_ranged_b");
  EXPECT_EQ(Text("//Entity[@uid=11]/Template"), "structures/rome/house");
}

TEST_F(ZeroAdAtlasExportTest, EditedSettingsJoinTheOthers) {
  scenario_.mutable_info()->set_description("<b> ]]> [icon] é");
  scenario_.mutable_players()->at(3).mutable_resources()->set_wood(7);
  scenario_.mutable_terrain()->set_water_level(3.5);
  // The import left conquest out, and an added enemy does not change that.
  Add("spearman", 3);
  ExportAndRead();
  EXPECT_EQ(settings_, nlohmann::json::parse(R"({
      "Name": "[color=\"red\"]Ford[/color]", "Odd": [1.5],
      "Description": "<b> \\]\\]> \\[icon\\] é",
      "VictoryConditions": ["conquest_units", "wonder"],
      "PlayerData": [null, {"Civ": "rome", "Team": 3}, {"Team": 3},
        {"Resources": {"food": 300, "wood": 7, "stone": 300, "metal": 300}}]
      })"));
  EXPECT_EQ(Text("//WaterBody/Height"), "3.5");
  EXPECT_EQ(Text("//SunColor/@r"), "1.40625");
}

TEST_F(ZeroAdAtlasExportTest, AFailedWriteLeavesBothOldFiles) {
  ExportAndRead();
  scenario_.mutable_terrain()->set_heights(0, 1000);
  scenario_.mutable_info()->set_description(std::string(40'000, 'a'));
  // There is room for the new .pmp file, and not for the new .xml.
  rlimit limit = {};
  getrlimit(RLIMIT_FSIZE, &limit);
  const rlimit tight = {20'000, limit.rlim_max};
  const auto handler = std::signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &tight);
  const absl::Status status = ExportMap(scenario_, {out_, {}}).status();
  setrlimit(RLIMIT_FSIZE, &limit);
  std::signal(SIGXFSZ, handler);

  EXPECT_THAT(status, IsBadInput("out.xml"));
  EXPECT_EQ(Must(ReadFile(out_)), kAtlasMap);
  EXPECT_TRUE(Must(ReadFile(exported_.pmp)) == terrain_.Bytes());
  const std::filesystem::directory_iterator files(out_.parent_path());
  EXPECT_EQ(std::distance(begin(files), end(files)), 3);
}

TEST_F(ZeroAdExportTest, ConquestThatWasTurnedOffGoes) {
  ImportFiles(SettingsXml(R"({"VictoryConditions": ["conquest", "wonder"]})") +
              EntitiesXml({Placed("units/a/b", 1), Placed("units/a/b", 2)}));
  scenario_.set_victory(v1::VICTORY_NONE);
  ExportAndRead();
  EXPECT_EQ(settings_["VictoryConditions"].dump(), R"(["wonder"])");
}

TEST_F(ZeroAdExportTest, AFlatMapStaysOneUntilItIsSculpted) {
  ImportFiles("");
  ExportAndRead();
  EXPECT_EQ(Text("//Terrain/@height"), "920");
  scenario_.mutable_terrain()->set_heights(0, 11'000);
  ExportAndRead();
  EXPECT_EQ(Text("count(//Terrain)"), "0");
  PmpFixture expected(1);
  expected.textures = {"dry_sand"};
  std::ranges::fill(expected.heights, 920);
  expected.heights[0] = 1012;
  EXPECT_TRUE(pmp_ == expected.Bytes());
}

TEST_F(ZeroAdExportTest, AddedTreesAreOfTheMapsCommonestKind) {
  ImportFiles(
      EntitiesXml({Placed("gaia/tree/acacia", 0), Placed("gaia/tree/teak", 0),
                   Placed("gaia/tree/teak", 0)}));
  const v1::Entity tree = Add("tree");
  ExportAndRead();
  EXPECT_EQ(TemplateOf(tree), "gaia/tree/teak");
}

TEST_F(ZeroAdExportTest, TheCornersOfARoundMapAreWarnedOf) {
  ImportFiles(SettingsXml(R"({"CircularMap": true})") +
              EntitiesXml({Placed("units/a/b"), Placed("units/a/b")}));
  Imported(2).set_z(1);
  ExportAndRead();
  EXPECT_THAT(exported_, Warns("round map: 1 (units/a/b at 8,1)"));
}

TEST_F(ZeroAdExportTest, TerrainIsPaddedAndLiftedToFit) {
  scenario_ = Must(BlankScenario(10, 1));
  scenario_.mutable_terrain()->set_heights(0, -2500);
  ExportAndRead();
  PmpFixture expected(1);
  expected.textures = {"temperate_grass_01"};
  std::ranges::fill(expected.heights, 3 * 92);
  expected.heights[0] = 46;
  EXPECT_TRUE(pmp_ == expected.Bytes());
  EXPECT_EQ(Text("//WaterBody/Height"), "1");
  EXPECT_THAT(exported_, Warns("(from 10 to 16)"));
  EXPECT_THAT(exported_, Warns("(by +3 m)"));
}

TEST_F(ZeroAdExportTest, EveryBuiltInTemplateHasACounterpart) {
  scenario_ = Must(BlankScenario(16, 2));
  for (const auto& [name, value] : BuiltInRoster().templates()) Add(name, 2);
  const v1::Entity worker = Add("worker", 2);
  scenario_.mutable_players()->at(1).set_civilisation("rome");
  const v1::Entity archer = Add("archer", 1);
  ExportAndRead();
  EXPECT_EQ(exported_.entities, BuiltInRoster().templates().size() + 2);
  EXPECT_EQ(TemplateOf(archer), "units/rome/infantry_javelineer_b");
  EXPECT_EQ(TemplateOf(worker), "units/cart/support_female_citizen");
  EXPECT_EQ(settings_["PlayerData"][1]["Civ"], "cart");
}

TEST_F(ZeroAdExportTest, AChildIsPlacedInTheWorld) {
  scenario_ = Must(BlankScenario(16, 1));
  Add("house", 1).set_angle(90);
  v1::Entity& child = Add("tree");
  child.set_parent(UuidFromName("1"));
  child.set_z(10);
  ExportAndRead();
  EXPECT_EQ(Text("//Entity[Template='gaia/tree/oak']/Position/@x"), "11");
  EXPECT_EQ(Text("//Entity[Template='gaia/tree/oak']/Position/@z"), "28");
}

TEST_F(ZeroAdExportTest, LightCinematicsAndStancesComeBackOnImport) {
  scenario_ = Must(BlankScenario(16, 4));
  v1::Scenario edits;
  Must(FromJson(R"({
      "diplomacy": {"1": {"towards": {"2": "ally", "3": "neutral"}},
                    "2": {"towards": {"1": "ally", "4": "enemy"}}},
      "cinematics": {"intro": {"keys": [
        {"position": {"x": 1, "y": 9}, "target": {"z": 5}},
        {"time": 2, "position": {"x": 4, "y": 9}, "target": {"z": 6}},
        {"time": 5, "position": {"x": 8, "y": 9}, "target": {"z": 7}}]}}})",
                edits));
  scenario_.MergeFrom(edits);
  auto& stances = *scenario_.mutable_diplomacy()->at(2).mutable_towards();
  stances[3] = v1::STANCE_UNSPECIFIED;
  ExportAndRead();
  const v1::Scenario back = Must(ImportMap({out_, {}})).scenario;
  EXPECT_EQ(back.lighting().DebugString(), scenario_.lighting().DebugString());
  EXPECT_EQ(back.cinematics().at("intro").DebugString(),
            edits.cinematics().at("intro").DebugString());
  const nlohmann::json& players = settings_["PlayerData"];
  EXPECT_EQ(players[0]["Diplomacy"].dump(), "[-1,1,1,0,-1]");
  EXPECT_FALSE(players[1].contains("Diplomacy"));
  EXPECT_EQ(players[1]["Team"], 0);
  EXPECT_EQ(players[2]["Team"], -1);
}

TEST_F(ZeroAdExportTest, WhatHasNoEquivalentIsListed) {
  scenario_ = Must(BlankScenario(16, 1));
  (*scenario_.mutable_triggers())["ambush"];
  (*scenario_.mutable_regions())["ford"];
  auto& templates = *scenario_.mutable_templates();
  templates["sniper"] = templates["archer"] =
      BuiltInRoster().templates().at("archer");
  templates["archer"].set_health(1);
  const v1::Entity sniper = Add("sniper", 1);
  Add("creep", 1);
  Add("worker", 1).set_health(5);
  ExportAndRead();
  EXPECT_EQ(exported_.entities, 2);
  EXPECT_EQ(TemplateOf(sniper), "units/athen/infantry_marine_archer_b");
  for (const char* text :
       {"Triggers, left out: 1 (ambush)", "Regions, left out: 1 (ford)",
        "given the nearest: 1 (sniper as", "values are left out: 1 (archer)",
        "unknown templates, left out: 1 (creep)", "health is left out: 1"}) {
    EXPECT_THAT(exported_, Warns(text));
  }
}

TEST_F(ZeroAdExportTest, WhatCannotBeAMapIsRefusedAndNothingIsWritten) {
  const auto refusal = [&](const std::string& text) {
    EXPECT_THAT(TryExport(), IsBadInput(text));
    EXPECT_FALSE(exists(out_.parent_path() / "out.pmp"));
    scenario_ = Must(BlankScenario(16, 1));
  };
  scenario_ = Must(BlankScenario(16, 9));
  refusal("players.9: 0 A.D. has players 1 to 8");
  scenario_.mutable_terrain()->set_heights(0, 800'000);
  refusal("from 0 to 800 m");
  scenario_.mutable_terrain()->add_heights(0);
  refusal("need 289 heights");
  Add("tree").set_parent(UuidFromName("1"));
  refusal("its parents form a loop");
  Add("worker", 2);
  refusal("there is no player 2");
  scenario_.mutable_zero_ad()->mutable_tiles()->add_indices(4);
  refusal("zero_ad.tiles is damaged");
  create_directory(out_);
  refusal("not a regular file");
  out_.replace_extension(".pmp");
  refusal("end the name in .xml");
}

}  // namespace
}  // namespace retake::zero_ad
