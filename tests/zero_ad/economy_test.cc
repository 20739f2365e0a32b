#include <fmt/format.h>

#include "common/json/writer.h"
#include "tests/support/status_matchers.h"
#include "tests/zero_ad/fixtures.h"

namespace retake::zero_ad {
namespace {

using ::testing::Contains;
using ::testing::ContainsRegex;
using ::testing::ElementsAre;

Files::value_type TechnologyFile(const std::string& name,
                                 const std::string& json) {
  return {fmt::format("simulation/data/technologies/{}.json", name), json};
}

Files VillageTemplates() {
  return {
      TemplateFile("person", "", R"(<Health><Max>50</Max></Health>
        <UnitMotion><WalkSpeed>5</WalkSpeed></UnitMotion>
        <Attack><Melee><Damage><Hack>3</Hack><Crush>1</Crush></Damage>
          <MaxRange>2</MaxRange></Melee></Attack>)"),
      TemplateFile("units/red/serf", "parent='person'", R"(
        <Identity><Civ>red</Civ><Classes>FieldHand</Classes></Identity>
        <Cost><Population>1</Population><BuildTime>8</BuildTime>
          <Resources><food>45</food></Resources></Cost>
        <ResourceGatherer><BaseSpeed>2</BaseSpeed>
          <Rates><food.meat>9</food.meat><food.grain>0.25</food.grain></Rates>
          <Capacities><food>12</food></Capacities></ResourceGatherer>
        <Builder><Entities>structures/{civ}/hall structures/{civ}/absent
          structures/quay structures/plot</Entities></Builder>)"),
      TemplateFile("units/red/guard", "parent='person'", R"(<Identity>
        <Classes>Soldier</Classes>
        <RequiredTechnology>age</RequiredTechnology></Identity>)"),
      TemplateFile("units/red/king", "parent='person'",
                   "<Identity><Classes>Soldier Hero</Classes></Identity>"),
      TemplateFile("units/red/ghost", "parent='person'", R"(<Identity>
        <RequiredTechnology>lost</RequiredTechnology></Identity>)"),
      TemplateFile("structures/red/hall", "", R"(<Health><Max>9</Max></Health>
        <Identity><Civ>red</Civ></Identity>
        <Population><Bonus>20</Bonus></Population>
        <ResourceDropsite><Types>metal food</Types></ResourceDropsite>
        <Trainer><Entities>units/{native}/guard units/{civ}/king
          units/red/ghost</Entities></Trainer>
        <Researcher><Technologies>age_{civ} choice songs lost
          </Technologies></Researcher>)"),
      TemplateFile("structures/blue/hall", "", "<Health><Max>9</Max></Health>"),
      TemplateFile("structures/quay", "", R"(<Health><Max>9</Max></Health>
        <BuildRestrictions><PlacementType>shore</PlacementType>
          </BuildRestrictions>)"),
      TemplateFile("structures/plot", "", R"(<Health><Max>9</Max></Health>
        <ResourceSupply><Max>Infinity</Max><Type>food.grain</Type>
          </ResourceSupply>)"),
      TemplateFile("gaia/fauna_hare", "parent='person'", R"(<ResourceSupply>
        <Max>30</Max><Type>food.meat</Type></ResourceSupply>)"),
      TemplateFile("special/players/red", "",
                   "<Identity><GenericName>Reds</GenericName></Identity>"),
  };
}

Files VillageGame() {
  Files files = {
      {"simulation/data/civs/red.json", "{}"},
      {"simulation/data/civs/blue.json", "{}"},
      TechnologyFile("dawn", R"({"autoResearch":true})"),
      TechnologyFile("bonuses/red", R"({"autoResearch":true,
        "requirements":{"any":[{"civ":"green"},{"civ":"red"}]}})"),
      TechnologyFile("age", "{}"),
      TechnologyFile("age_generic", R"({"replaces":["age"],"researchTime":30,
        "supersedes":"dawn","requirements":{"entity":{"number":5}}})"),
      TechnologyFile("age_red", R"({"replaces":["age"],"researchTime":20,
        "supersedes":"dawn","cost":{"wood":70},"genericName":"Red age"})"),
      TechnologyFile("choice", R"({"top":"blades","bottom":"ploughs"})"),
      TechnologyFile("blades", R"({"pair":"choice","affects":["Soldier"],
        "requirements":{"all":[{"tech":"age_generic"},{"notciv":"blue"}]},
        "modifications":[
          {"value":"Attack/Melee/Damage/Hack","multiply":2,"affects":"!Hero"},
          {"value":"Attack/Ranged/Damage/Hack","multiply":3},
          {"value":"Resistance/Entity/Damage/Hack","add":2}]})"),
      TechnologyFile("sharper_blades", R"({"supersedes":"blades"})"),
      TechnologyFile("ploughs", R"({"pair":"choice","modifications":[
        {"value":"ResourceGatherer/Rates/food.grain","add":0.5}]})"),
      TechnologyFile("songs", R"({"modifications":[
        {"value":"Heal/Range","add":5}]})"),
  };
  files.merge(VillageTemplates());
  return files;
}

class ZeroAdEconomyTest : public ::testing::Test, protected Workshop {
 protected:
  absl::StatusOr<Import> ImportVillage(const Files& files) const {
    return ImportWithData(
        SettingsXml(R"({"PlayerData":[{"Civ":"red"},{"Civ":"blue"}]})") +
            EntitiesXml({Placed("units/red/serf", 1),
                         Placed("units/red/serf", 2),
                         Placed("gaia/fauna_hare", 0)}),
        files);
  }
};

TEST_F(ZeroAdEconomyTest, WhatPlayersCanMakeComesWithItsEconomy) {
  const Import result = Must(ImportVillage(VillageGame()));
  const auto& templates = result.scenario.templates();
  EXPECT_THAT(
      ToJson(templates.at("units/red/serf")),
      ::testing::EndsWith(
          R"("defensive":true},"classes":["field_hand"],"cost":{"food":45},)"
          R"("build_time":8,"population":1,)"
          R"("gathering":{"food":0.5,"capacity":12},)"
          R"("builds":["structures/red/hall","structures/plot"]})"));
  EXPECT_THAT(templates.at(WithUid(result.scenario, 2).template_()).builds(),
              ElementsAre("structures/blue/hall", "structures/plot"));
  EXPECT_THAT(
      ToJson(templates.at("structures/red/hall")),
      ::testing::EndsWith(R"("housing":20,"stores":["food","metal"],)"
                          R"("trains":["units/red/guard","units/red/king"],)"
                          R"("researches":["age","blades","ploughs"]})"));
  const v1::Template& guard = templates.at("units/red/guard");
  EXPECT_THAT(guard.prerequisites(), ElementsAre("age"));
  EXPECT_FALSE(guard.attack().defensive());
  EXPECT_EQ(ToJson(templates.at("structures/plot").supply()),
            R"({"resource":"food"})");
  EXPECT_EQ(templates.at("gaia/fauna_hare").kind(), v1::KIND_FEATURE);
  EXPECT_EQ(templates.at("gaia/fauna_hare").supply().amount(), 30);
  EXPECT_THAT(result.warnings, Contains(ContainsRegex("^Docks.*: 1 .*quay")));
  Must(Admitted(result.scenario));
}

TEST_F(ZeroAdEconomyTest, EachCivilisationGetsItsOwnTechTree) {
  const v1::Scenario scenario = Must(ImportVillage(VillageGame())).scenario;
  EXPECT_EQ(scenario.players().at(2).civilisation(), "blue");
  EXPECT_THAT(scenario.players().at(1).technologies(),
              ElementsAre("bonuses/red", "dawn"));
  EXPECT_THAT(scenario.players().at(2).technologies(), ElementsAre("dawn"));
  EXPECT_EQ(scenario.civilisations().at("red").look().name(), "Reds");
  const auto& red = scenario.civilisations().at("red").technologies();
  const auto& blue = scenario.civilisations().at("blue").technologies();
  EXPECT_EQ(ToJson(red.at("age")),
            R"({"look":{"name":"Red age"},"cost":{"wood":70},"time":20,)"
            R"("prerequisites":["dawn"]})");
  EXPECT_EQ(blue.at("age").time(), 30);
  EXPECT_THAT(red.at("blades").prerequisites(), ElementsAre("age"));
  EXPECT_TRUE(red.contains("sharper_blades"));
  EXPECT_THAT(blue, ::testing::UnorderedElementsAre(
                        ::testing::Key("age"), ::testing::Key("dawn"),
                        ::testing::Key("ploughs"), ::testing::Key("songs")));
}

TEST_F(ZeroAdEconomyTest, ModifiersReachJustTheTemplatesThatTheyShould) {
  const Import result = Must(ImportVillage(VillageGame()));
  const auto& red = result.scenario.civilisations().at("red").technologies();
  ASSERT_EQ(red.at("blades").modifiers_size(), 2);
  EXPECT_EQ(
      ToJson(red.at("blades").modifiers(0)),
      R"({"affects":["soldier"],"stat":"armour","multiply":0.9,"add":10})");
  // Three of the four points of damage are doubled.
  EXPECT_EQ(
      ToJson(red.at("blades").modifiers(1)),
      R"({"affects":["units/red/guard"],"stat":"damage","multiply":1.75})");
  EXPECT_EQ(ToJson(red.at("ploughs").modifiers(0)),
            R"({"affects":["units/red/serf"],"stat":"gather_food","add":1})");
  for (const char* line :
       {"^Effects.*: 2 .*Heal/Range", "^Paired.*: 2 ",
        "number of entities: 1 .age_generic", "no building offers: 1 .songs"}) {
    EXPECT_THAT(result.warnings, Contains(ContainsRegex(line)));
  }
}

TEST_F(ZeroAdEconomyTest, ABadTechnologyIsRefusedByName) {
  Files files = VillageGame();
  files.insert(TechnologyFile("odd", R"({"researchTime":"soon"})"));
  EXPECT_THAT(ImportVillage(files),
              IsBadInput("odd.json: researchTime must be a number"));
}

}  // namespace
}  // namespace retake::zero_ad
