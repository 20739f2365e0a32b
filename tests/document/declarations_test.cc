#include "sim_server/game/declarations.h"

#include "common/blank_scenario.h"
#include "common/json/reader.h"
#include "sim_server/document/draft.h"
#include "sim_server/document/properties.h"
#include "sim_server/game/declared_values.h"
#include "sim_server/game/validation.h"
#include "sim_server/rts/rts_game.h"
#include "tests/support/status_matchers.h"

namespace retake {
namespace {

constexpr std::string_view kSiegeGame = R"({
  "rules": {"game": "siege"},
  "built_in": {"templates": {"tower": {"classes": ["fort"]}, "tree": {}}},
  "standard_orders": ["move"],
  "properties": [
    {"parameter": {"name": "gold", "type": "integer", "least": 0, "most": 99}},
    {"holder": "player", "parameter": {"name": "rich", "type": "flag"}},
    {"holder": "entity", "templates": ["tower"], "parameter":
      {"name": "aim", "type": "choice", "choices": ["near", "far"]}}],
  "orders": [
    {"name": "erect", "aim": "place", "arguments": [
      {"name": "what", "type": "template", "choices": ["fort"]},
      {"name": "height", "default_value": 3}]},
    {"name": "shoot", "to_entities": true, "aim": "entity"}]})";

template <typename Message>
Message MessageFrom(std::string_view json) {
  Message message;
  Must(FromJson(json, message));
  return message;
}

class Declarations : public ::testing::Test {
 protected:
  absl::Status CheckOrder(std::string_view json) const {
    return CheckOrderIsDeclared(MessageFrom<v1::Order>(json), siege_,
                                siege_.built_in());
  }
  static RevisionPtr Edited(const RevisionPtr& base, std::string_view path,
                            std::string_view json) {
    Draft draft(base);
    Must(draft.Set(path, json));
    return draft.Current();
  }
  absl::Status CheckEdit(const RevisionPtr& base, std::string_view path,
                         std::string_view json) const {
    return CheckNewProperties(*base, *Edited(base, path, json), siege_);
  }

  const v1::GameInfo siege_ = MessageFrom<v1::GameInfo>(kSiegeGame);
  const std::unique_ptr<Game> game_ = rts::MakeGame();
  v1::Scenario scenario_ = Must(BlankScenario(8, 2));
};

TEST_F(Declarations, AMistakeInThemIsNamedByItsPath) {
  Must(CheckDeclarations(siege_));
  Must(CheckDeclarations(game_->info()));
  for (
      const auto& [addition, error] :
      std::vector<std::pair<std::string, std::string>>{
          {R"("properties": [{"parameter": {"name": "Gold"}}])",
           "properties.3.parameter.name: 'Gold' must be a lower-case"},
          {R"("properties": [{"parameter": {"name": "gold"}}])",
           "properties.3.parameter.name: 'gold' is declared twice"},
          {R"("properties": [{"parameter": {"name": "a", "least": 2, "most": 1}}])",
           "properties.3.parameter.most"},
          {R"("properties": [{"parameter": {"name": "a", "type": "choice"}}])",
           "properties.3.parameter.choices"},
          {R"("orders": [{"name": "move"}])", "orders.2.name"},
          {R"("orders": [{"name": "a", "arguments": [{"name": "b", "default_value": "x"}]}])",
           "orders.2.arguments.0.default_value: must be a number, not 'x'"},
          {R"("standard_orders": ["atack"])", "'attack'"},
          {R"("built_in": {"templates": {"hut": {"properties": {"gold": 1}}}})",
           "built_in.templates.hut.properties.gold"}}) {
    v1::GameInfo faulty = siege_;
    faulty.MergeFrom(MessageFrom<v1::GameInfo>("{" + addition + "}"));
    EXPECT_THAT(CheckDeclarations(faulty), IsBadInput(error));
  }
}

TEST_F(Declarations, AnOrderMustFitThem) {
  Must(CheckOrder(R"({"move": {}})"));
  Must(CheckOrder(
      R"({"custom": {"name": "erect", "at": {}, "arguments": {"what": "tower"}}})"));
  EXPECT_THAT(CheckOrder(R"({"stop": {}})"),
              IsBadInput("no order 'stop'; it takes move, erect, shoot"));
  for (const auto& [custom, error] :
       std::vector<std::pair<std::string, std::string>>{
           {R"("name": "dance")", "no order 'dance'"},
           {R"("name": "shoot")", "needs entities"},
           {R"("name": "erect")", "needs a place"},
           {R"("name": "erect", "at": {})", "needs the argument 'what'"},
           {R"("name": "erect", "at": {}, "arguments": {"what": "tree"})",
            "what: 'tree' is not a template that it takes"},
           {R"("name": "erect", "at": {}, "arguments": {"wat": "tower"})",
            "no argument 'wat'"}}) {
    EXPECT_THAT(CheckOrder(R"({"custom": {)" + custom + "}}"),
                IsBadInput(error));
  }
}

TEST_F(Declarations, AnEditBringsInOnlyPropertiesThatFit) {
  const RevisionPtr base = Must(Admit(scenario_, *game_));
  const std::string object = "entities." + RandomUuid();
  Must(CheckEdit(base, "properties.gold", "99"));
  Must(CheckEdit(base, "players.2.properties.rich", "true"));
  Must(CheckEdit(base, object,
                 R"({"template": "tower", "properties": {"aim": "far"}})"));
  for (const char* unfit : {"100", "-1", "1.5", "\"1\"", "true"}) {
    EXPECT_THAT(
        CheckEdit(base, "properties.gold", unfit),
        IsBadInput("properties.gold: must be a whole number from 0 to 99"));
  }
  EXPECT_THAT(CheckEdit(base, "players.2.properties.gold", "1"),
              IsBadInput("players.2.properties.gold: the game declares no"));
  EXPECT_THAT(
      CheckEdit(base, object,
                R"({"template": "tree", "properties": {"aim": "far"}})"),
      IsBadInput("no property 'aim' for an entity of 'tree'"));
}

TEST_F(Declarations, AScenarioThatOutlivesThemOpensAndCanBeEdited) {
  (*scenario_.mutable_properties())["silver"].set_number(5);
  const RevisionPtr base = Must(Admit(scenario_, *game_));
  Must(CheckEdit(base, "info.name", R"("Renamed")"));
  Must(CheckEdit(base, "properties.silver", "null"));
  EXPECT_THAT(CheckEdit(base, "properties.silver", "6"), IsBadInput("silver"));
  v1::Findings found;
  FindUnfitProperties(*base, siege_, found);
  ASSERT_EQ(found.findings_size(), 1);
  EXPECT_EQ(found.findings(0).path(), "properties.silver");

  (*scenario_.mutable_properties())["silver"].set_number(1e300);
  EXPECT_THAT(Admit(scenario_, *game_), IsBadInput("properties.silver"));
}

}  // namespace
}  // namespace retake
