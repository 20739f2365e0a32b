#include <fmt/format.h>

#include "common/files.h"
#include "common/json/writer.h"
#include "editor_client/zero_ad/template_resolver.h"
#include "tests/support/status_matchers.h"
#include "tests/zero_ad/export_fixture.h"

namespace retake::zero_ad {
namespace {

Files SmallGame() {
  return {
      TemplateFile("base_unit", "", R"(
        <Health><Max>100</Max></Health><Vision><Range>80</Range></Vision>
        <UnitMotion><WalkSpeed>9</WalkSpeed>
          <PassabilityClass>foot</PassabilityClass></UnitMotion>
        <Resistance><Entity><Damage><Hack>1</Hack><Pierce>3</Pierce></Damage>
          </Entity></Resistance>)"),
      TemplateFile("units/red/bowman", "parent='base_unit'", R"(
        <Identity><GenericName>Bowman</GenericName>
          <VisibleClasses datatype="tokens">Ranged Soldier</VisibleClasses></Identity>
        <Health><Max op="mul">0.5</Max></Health>
        <Attack><Ranged><Damage><Pierce>6</Pierce><Crush>1.5</Crush></Damage>
          <MaxRange>60</MaxRange><RepeatTime>1250</RepeatTime>
          <Projectile><Speed>75</Speed></Projectile></Ranged></Attack>)"),
      TemplateFile("units/blue/bowman", "parent='base_unit'",
                   "<UnitMotion><WalkSpeed>900</WalkSpeed></UnitMotion>"),
      TemplateFile("structures/blue/wall", "", R"(
        <Health><Max>900</Max></Health>
        <Footprint><Square width="22" depth="6"/></Footprint>
        <Obstruction><BlockMovement>true</BlockMovement>
          <Static width="20" depth="4"/></Obstruction>)"),
      TemplateFile("structures/blue/wall_gate", "parent='structures/blue/wall'",
                   "<Gate/>"),
      TemplateFile("gaia/tree/elm.old", "", R"(
        <Footprint><Circle radius="3"/></Footprint>
        <Obstruction><BlockMovement>true</BlockMovement>
          <Static width="2" depth="2"/></Obstruction>)"),
      TemplateFile("structures/shrine", "", R"(
        <Footprint><Square width="30" depth="30"/></Footprint>
        <VisualActor><VisibleInAtlasOnly>true</VisibleInAtlasOnly></VisualActor>)"),
      TemplateFile("skirmish/units/soldier", "", R"(<SkirmishReplacer>
        <general>units/{civ}/bowman</general></SkirmishReplacer>)"),
      TemplateFile("skirmish/structures/wall", "", "<SkirmishReplacer/>"),
      {"simulation/data/civs/red.json", "{}"},
      {"simulation/data/civs/blue.json", R"({"SkirmishReplacements":
        {"skirmish/structures/wall": "structures/{civ}/wall"}})"},
      {"simulation/data/settings/player_defaults.json",
       R"({"PlayerData":[{"Civ":"gaia"},{"Civ":"blue"},{"Civ":"blue"}]})"},
      {"simulation/data/pathfinder.xml",
       "<Pathfinder><PassabilityClasses><foot><Clearance>0.6</Clearance></foot>"
       "</PassabilityClasses></Pathfinder>"},
  };
}

class ZeroAdGameDataTest : public ::testing::Test, protected Workshop {};

TEST_F(ZeroAdGameDataTest, InheritanceFollowsTheEngine) {
  const auto data = Must(GameData::Open(Write({
      TemplateFile("base", "", R"(
        <Kept>1</Kept><Blank>2</Blank><Gone/><Sum>10</Sum><Order>5</Order>
        <Fresh><Old/></Fresh><Box w="1" d="2"/><Fixed>1</Fixed>
        <Words datatype="tokens">a b c</Words>)"),
      TemplateFile("mixins/double", "", "<Order op='mul'>2</Order>"),
      TemplateFile("double", "", "<Order>shadowed by the mixin</Order>"),
      TemplateFile("mixins/plus", "", "<Order op='add'>1</Order>"),
      TemplateFile("child", "parent='double|plus|base'", R"(
        <Blank/><Gone disable=""/><Sum op="add">-2.5</Sum>
        <Fresh replace=""><New/></Fresh><Box d="3"/><Fixed op="mul">0.1</Fixed>
        <Kept merge="">7</Kept><Absent merge="">8</Absent>
        <Words datatype="tokens">-b d a</Words>)"),
      TemplateFile("special/filter/ghost", "filtered=''", "<Sum merge=''/>"),
  })));
  TemplateResolver resolver(*data);
  const TemplateNode child = Must(resolver.Resolve("child")).value();
  const std::map<std::string, std::string> expected = {
      {"Kept", "7"},      {"Blank", "2"},
      {"Sum", "7.5"},     {"Order", "12"},
      {"Box/@w", "1"},    {"Box/@d", "3"},
      {"Words", "a c d"}, {"Fixed", "0.100006103515625"}};
  for (const auto& [path, text] : expected) EXPECT_EQ(child.Text(path), text);
  for (const char* path : {"Gone", "Absent", "Fresh/Old"}) {
    EXPECT_FALSE(child.Has(path)) << path;
  }
  EXPECT_TRUE(child.Has("Fresh/New"));
  const TemplateNode ghost = Must(resolver.Resolve("ghost|child")).value();
  EXPECT_EQ(ghost.children.size(), 1);
  EXPECT_EQ(ghost.Text("Sum"), "7.5");
}

TEST_F(ZeroAdGameDataTest, TemplatesGetTheirRealValues) {
  const Import result = Must(ImportWithData(
      EntitiesXml(
          {Placed("units/red/bowman"), Placed("structures/blue/wall"),
           Placed("gaia/tree/elm.old"), Placed("actor|flora/big_fern.xml"),
           Placed("structures/blue/wall_gate"), Placed("units/blue/bowman"),
           Placed("units/lost/cavalry"), Placed("structures/shrine")}),
      SmallGame()));
  const auto template_of = [&](uint32_t uid) {
    return result.scenario.templates().at(
        WithUid(result.scenario, uid).template_());
  };
  EXPECT_EQ(ToJson(template_of(1)),
            R"({"look":{"name":"Bowman","model":"archer"},"kind":"unit",)"
            R"("health":50,"armour":19,"speed":9,"radius":0.6,"sight":80,)"
            R"("attack":{"damage":7.5,"range":60,"interval":1.25,)"
            R"("projectile_speed":75},"classes":["ranged","soldier"]})");
  EXPECT_EQ(ToJson(template_of(2)),
            R"({"look":{"name":"Wall","model":"wall"},"kind":"building",)"
            R"("health":900,"width":20,"depth":4})");
  EXPECT_EQ(
      ToJson(template_of(3)),
      R"({"look":{"name":"Elm","model":"tree"},"kind":"feature","radius":1})");
  EXPECT_EQ(WithUid(result.scenario, 4).template_(), "actor|flora/big_fern");
  EXPECT_EQ(template_of(4).look().name(), "Big fern");
  EXPECT_TRUE(template_of(5).passable());
  EXPECT_EQ(template_of(6).speed(), 100);
  EXPECT_EQ(WithUid(result.scenario, 7).template_(), "cavalry");
  EXPECT_EQ(template_of(8).kind(), v1::KIND_FEATURE);
  EXPECT_EQ(template_of(8).width(), 0);
  EXPECT_EQ(template_of(8).look().model(), "house");
  for (const char* line :
       {"no health.*: 1 .structures/shrine", "limits: 1 .units/blue/bowman",
        "not in the game data.*: 1 .units/lost/cavalry"}) {
    EXPECT_THAT(result.warnings,
                ::testing::Contains(::testing::ContainsRegex(line)));
  }
  Must(Admitted(result.scenario));
}

using ZeroAdGameDataExportTest = ExportFixture;

TEST_F(ZeroAdGameDataExportTest, PlaceholdersReturnAndChangedRulesAreListed) {
  game_data_ = Write(SmallGame(), "data");
  ImportFiles(SettingsXml(R"({"PlayerData": [{"Civ": "red"}]})") +
              EntitiesXml({Placed("skirmish/units/soldier"),
                           Placed("skirmish/structures/wall"),
                           Placed("gaia/tree/elm.old", 0)}));
  ASSERT_EQ(scenario_.zero_ad().left_out_size(), 1);
  const v1::Entity bowman = Add("units/red/bowman", 1);
  const v1::Entity elm = Add(Imported(3).template_());
  ExportAndRead();
  EXPECT_THAT(exported_.warnings, ::testing::IsEmpty());
  EXPECT_EQ(Text("//Entity[@uid=1]/Template"), "skirmish/units/soldier");
  EXPECT_EQ(Text("//Entity[@uid=2]/Template"), "skirmish/structures/wall");
  EXPECT_EQ(TemplateOf(bowman), "units/red/bowman");
  EXPECT_EQ(TemplateOf(elm), "gaia/tree/elm.old");

  scenario_.mutable_templates()->at("units/red/bowman").set_health(1);
  ExportAndRead();
  EXPECT_THAT(exported_, Warns("values are left out: 1 (units/red/bowman)"));
}

TEST_F(ZeroAdGameDataTest, PlaceholdersFollowTheirOwnersCivilisation) {
  const std::string soldier = "skirmish/units/soldier";
  const std::string wall = "skirmish/structures/wall";
  const Import result = Must(ImportWithData(
      SettingsXml(R"({"PlayerData":[{"Civ":"red"},{}]})") +
          EntitiesXml({Placed(soldier, 1), Placed(soldier, 2), Placed(wall, 2),
                       Placed(wall, 1), Placed(soldier, 0)}),
      SmallGame()));
  const v1::Scenario& scenario = result.scenario;
  EXPECT_EQ(WithUid(scenario, 1).template_(), "units/red/bowman");
  EXPECT_EQ(WithUid(scenario, 1).zero_ad().template_(), soldier);
  EXPECT_EQ(WithUid(scenario, 2).template_(), "units/blue/bowman");
  EXPECT_EQ(WithUid(scenario, 3).template_(), "structures/blue/wall");
  EXPECT_EQ(scenario.entities_size(), 3);
  ASSERT_EQ(scenario.zero_ad().left_out_size(), 2);
  EXPECT_EQ(ToJson(scenario.zero_ad().left_out(0)),
            R"({"uid":4,"template":"skirmish/structures/wall","player":1,)"
            R"("x":8,"z":12})");
  for (const char* line : {"replaced.*: 3 ", "deleted.*: 2 "}) {
    EXPECT_THAT(result.warnings,
                ::testing::Contains(::testing::ContainsRegex(line)));
  }
}

TEST_F(ZeroAdGameDataTest, BadTemplatesAreRefusedWithFileAndLine) {
  const auto import = [&](const Files& files) {
    return ImportWithData(EntitiesXml({Placed("a")}), files);
  };
  EXPECT_THAT(import({TemplateFile("a", "parent='b'", ""),
                      TemplateFile("b", "parent='a'", "")}),
              IsBadInput("a.xml: line 1: inherits from itself"));
  EXPECT_THAT(import({TemplateFile("a", "parent='lost'", "")}),
              IsBadInput("a.xml: line 1: the parent 'lost' is not"));
  EXPECT_THAT(
      import({TemplateFile("a", "parent='b'", ""),
              TemplateFile("b", "", "<Health><Max>NaN</Max></Health>")}),
      IsBadInput("b.xml: line 2: Health/Max must be a number, not 'NaN'"));
  EXPECT_THAT(import({TemplateFile("a", "", "<Size op='pow'>2</Size>")}),
              IsBadInput("a.xml: line 2: op must be"));
  Files doubling = {TemplateFile("a", "parent='t0'", ""),
                    TemplateFile("t40", "", "")};
  for (int i = 0; i < 40; ++i) {
    doubling.insert(TemplateFile(fmt::format("t{}", i),
                                 fmt::format("parent='t{0}|t{0}'", i + 1), ""));
  }
  EXPECT_THAT(import(doubling), IsBadInput("limit of 64 files"));
}

TEST_F(ZeroAdGameDataTest, ATemplateNameCannotLeadOutOfTheGameData) {
  Write({{"outside.xml", "<Entity><Health><Max>5</Max></Health></Entity>"}});
  const Import result = Must(
      ImportWithData(EntitiesXml({Placed("../../../outside")}), SmallGame()));
  EXPECT_EQ(WithUid(result.scenario, 1).template_(), "marker");
}

TEST_F(ZeroAdGameDataTest, AMapIsFoundInsideAZipOrFolderByAnyOfItsNames) {
  const Files files = {{"maps/scenarios/vale.xml", MapXml("")},
                       {"maps/scenarios/vale.pmp", PmpFixture(2).Bytes()}};
  const std::filesystem::path zip = WriteZip(files);
  for (const auto& data : {zip, zip.parent_path(), Write(files, "data")}) {
    for (const char* name : {"maps/scenarios/vale.xml", "maps/scenarios/vale",
                             "scenarios/vale.pmp", "scenarios/vale", "vale"}) {
      EXPECT_EQ(Must(ImportMap({name, data})).scenario.terrain().tiles(), 32);
    }
    EXPECT_THAT(ImportMap({"dale", data}),
                FailsWith(absl::StatusCode::kNotFound, "dale: there is no"));
  }
  EXPECT_THAT(ImportMap({"vale", Write({{"notes.txt", ""}}, "other")}),
              IsBadInput("has no maps or simulation folder"));
}

TEST_F(ZeroAdGameDataTest, ADamagedOrLyingZipIsRefused) {
  const std::string zip = Must(ReadFile(
      WriteZip({{"maps/vale.xml", MapXml(std::string(1 << 20, ' '))}})));
  const auto import = [&](const std::string& bytes) {
    return ImportMap({"vale", Write({{"bad.zip", bytes}}) / "bad.zip"});
  };
  // Overwrites a field of the entry in the central directory.
  const auto with_field = [&](size_t offset, const std::string& value) {
    return std::string(zip).replace(zip.rfind("PK\1\2") + offset, 4, value);
  };
  constexpr size_t kChecksum = 16;
  constexpr size_t kUnpackedSize = 24;
  Must(import(zip));
  EXPECT_THAT(import(zip.substr(0, zip.size() / 2)),
              IsBadInput("bad.zip: cannot be read as a zip archive"));
  EXPECT_THAT(import(with_field(kChecksum, "oops")),
              IsBadInput("maps/vale.xml: is damaged"));
  EXPECT_THAT(import(with_field(kUnpackedSize, {9, 0, 0, 0})),
              IsBadInput("maps/vale.xml: is damaged"));
  EXPECT_THAT(import(with_field(kUnpackedSize, {1, 0, 0, 0x20})),
              IsBadInput("more than the limit of 512 MiB"));
}

}  // namespace
}  // namespace retake::zero_ad
