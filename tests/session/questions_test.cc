#include "sim_server/session/api/questions.h"

#include <map>

#include "tests/session/rig.h"

namespace retake {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::Pair;

auto IsUnknown(const std::string& text) {
  return FailsWith(absl::StatusCode::kNotFound, text);
}

// Two squads, and triggers whose effects show at ticks 21 and 41.
class QuestionsTest : public testing::Test {
 protected:
  static v1::Scenario Ambush() {
    v1::Scenario scenario = Skirmish();
    scenario.MergeFrom(Parsed<v1::Scenario>(R"({
      "regions": {"ford": {"x": 64, "z": 20, "radius": 10},
                  "camp": {"x": 12, "z": 60, "width": 2, "depth": 4}},
      "triggers": {
        "first-wave": {"conditions": [{"time": {"tick": 20}}], "effects": [
          {"spawn": {"template": "worker", "player": 1, "count": 2,
                     "x": 64, "z": 20}},
          {"variable": {"name": "waves", "add": 1}},
          {"objective": {"name": "hold", "text": "Hold"}}]},
        "relief": {"conditions": [{"time": {"tick": 40}}], "effects": [
          {"variable": {"name": "waves", "add": 1}},
          {"objective": {"name": "hold", "state": "done"}}]},
        "late": {"conditions": [{"time": {"tick": 9000}}], "effects": [
          {"variable": {"name": "waves", "add": 1}}]}}})"));
    v1::Player& first = scenario.mutable_players()->at(1);
    first.mutable_resources()->set_food(123);
    first.add_technologies("baskets");
    return scenario;
  }

  QuestionsTest() : rig_(Ambush()) { rig_.Mode(v1::MODE_PAUSED); }

  template <typename Request, typename Reply>
  absl::StatusOr<Reply> Ask(absl::StatusOr<Reply> (*question)(
                                Session&, const Request&, const ProgressSink&),
                            std::string_view json) {
    return question(rig_.session(), rig_.Ask<Request>(json), nullptr);
  }

  // -1 for never.
  absl::StatusOr<int> First(const std::string& condition) {
    auto request = rig_.Ask<v1::FindRequest>();
    request.set_condition(condition);
    ASSIGN_OR_RETURN(const auto reply,
                     api::Find(rig_.session(), request, nullptr));
    return reply.has_tick() ? static_cast<int>(reply.tick()) : -1;
  }

  std::map<std::string, std::string> Fields(std::string_view json) {
    const v1::FieldList list = Must(Ask(api::Inspect, json));
    std::map<std::string, std::string> fields;
    for (const v1::Field& field : list.fields()) {
      fields[field.name()] = field.value();
    }
    return fields;
  }

  Rig rig_;
};

TEST_F(QuestionsTest, FindsTheFirstTickOfEachKindOfCondition) {
  rig_.Run(60);
  const std::vector<std::pair<std::string, int>> cases = {
      {"tick >= 7", 7},
      {"TIME > 0:03", 31},
      {"tick - 2 - 3 == 5", 10},
      {"-tick < -(1 + 2)", 4},
      {"0.1 + 0.2 = 0.3", 0},
      {"tick == 9 or tick > 1 and tick > 30", 9},
      {"(tick == 9 or tick > 1) and not tick <= 30", 31},
      {"units(1) == 6", 21},
      {"army(1) != 4 or buildings(1) > 0", -1},
      {"count(player=1, template=worker, region=ford) == 2", 21},
      {"count(region=camp) == 2 and count(template=archer) == 4", 0},
      {"food(1) == 123 and players.1.food == 123", 0},
      {"fired(first-wave)", 21},
      {"fired(late) or won(1) or defeated(2)", -1},
      {"objective(hold) == done", 41},
      {"objective('hold') != \"done\"", 21},
      {"variables.waves >= 2", 41},
      {"field(variables.waves) < 2", 21},
      {"triggers.relief.enabled == false", 41},
      {"a0.task == idle and a1.template == 'archer'", 0},
      {"alive(a0) and not dead(a0) and health(a0) > 0", 0}};
  for (const auto& [condition, tick] : cases) {
    EXPECT_EQ(Must(First(condition)), tick) << condition;
  }
}

TEST_F(QuestionsTest, AMistakeInAConditionIsAnErrorWithItsColumn) {
  rig_.Run(60);
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"", "column 1: expected a number"},
      {"armie(1) < 1", "column 1: unknown function 'armie'; did you mean"},
      {"tik > 1", "column 1: unknown name 'tik'; did you mean 'tick'?"},
      {"army(7) < 1", "column 6: unknown player 7; choose from 1, 2"},
      {"army(1)", "compare it"},
      {"army(1) == many", "column 12: unknown name 'many'"},
      {"army(1 < 2", "column 8: expected ',' or ')'"},
      {"won(1) && won(2)", "write 'and'"},
      {"won()", "takes one argument"},
      {"'é' == 'é", "column 8: this quotation mark is never closed"},
      {"count(template=archr) > 0", "did you mean 'archer'?"},
      {"count(region=frod) > 0", "unknown region 'frod'"},
      {"count(colour=red) > 0", "unknown filter 'colour'"},
      {"true or fired(relif)", "column 15: unknown trigger 'relif'"},
      {"objective(hld) == done", "did you mean 'hold'?"},
      {"objective(hold) == don", "did you mean 'done'?"},
      {"dead(nobody)", "column 6: unknown entity 'nobody'"},
      {"true or variables.wavs > 1", "did you mean 'waves'?"},
      {"a0.health > 1", "use health(ID)"},
      {"time > 1:xx", "is not a time"},
      {std::string(100, '(') + "true", "nested more than"},
      {std::string(5000, '1'), "at most"}};
  for (const auto& [condition, error] : cases) {
    EXPECT_THAT(First(condition), IsBadInput(error)) << condition;
  }
}

TEST_F(QuestionsTest, EveryAnswerAgreesOnADeathAndLeavesThePlayheadAlone) {
  rig_.Charge();
  rig_.Run(1000);
  rig_.Seek(5);
  const auto deaths =
      Must(Ask(api::ListEvents, R"({"types": ["death"], "limit": 1})"));
  ASSERT_EQ(deaths.events_size(), 1);
  EXPECT_GT(deaths.total(), 1);
  const v1::Event& death = deaths.events(0);
  const std::string id = Hex(death.entity());
  EXPECT_EQ(Must(First("army(1) + army(2) < 8")), death.tick());
  EXPECT_EQ(Must(First("dead(" + id + ")")), death.tick());
  EXPECT_EQ(Must(First("not alive(" + id + ")")), death.tick());

  const auto history =
      Must(Ask(api::GetFieldHistory, R"({"name": ")" + id + R"(.health"})"));
  ASSERT_GT(history.values_size(), 2);
  EXPECT_EQ(history.values(0).value(), "full");
  EXPECT_EQ(history.values().rbegin()->tick(), death.tick());
  EXPECT_FALSE(history.values().rbegin()->has_value());

  const auto trail =
      Must(Ask(api::GetTrail, R"({"every": 7, "entity": ")" + id + "\"}"));
  ASSERT_GT(trail.trail().points_size(), 2);
  EXPECT_EQ(trail.trail().points(0).x(), death.player() == 1 ? 12 : 116);
  EXPECT_EQ(trail.trail().points(1).tick(), 7);
  EXPECT_EQ(trail.trail().points().rbegin()->tick(), death.tick() - 1);

  EXPECT_THAT(Ask(api::Inspect, R"({"tick": 1000, "name": ")" + id + "\"}"),
              IsUnknown("is not on the map at tick 1000"));
  EXPECT_EQ(rig_.Status().tick(), 5);
}

TEST_F(QuestionsTest, FiltersEvents) {
  rig_.Run(60);
  const auto total = [this](std::string_view json) {
    return Must(Ask(api::ListEvents, json)).total();
  };
  EXPECT_EQ(total(R"({"types": ["trigger", "created"]})"), 4);
  EXPECT_EQ(total(R"({"types": ["trigger"], "ticks": {"from": 22}})"), 1);
  EXPECT_EQ(total(R"({"types": ["trigger"], "ticks": {"to": 21}})"), 1);
  EXPECT_EQ(total(R"({"player": 1, "text": "WORK"})"), 2);
  EXPECT_EQ(total(R"({"player": 2})"), 0);

  const auto born = Must(Ask(api::ListEvents, R"({"types": ["created"]})"));
  const std::string id = Hex(born.events(0).entity());
  rig_.Seek(0);
  EXPECT_EQ(total(R"({"entity": ")" + id + "\"}"), 1);
  EXPECT_EQ(Must(First("alive(" + id + ")")), 21);
}

TEST_F(QuestionsTest, APartOfTheStateEqualsThatPartOfTheWhole) {
  rig_.Run(60);
  const auto whole = Fields("{}");
  EXPECT_TRUE(whole.contains("technologies.1.baskets.since"));
  const std::string a0 = "entities." + Hex(IdOfNamed("a0"));
  for (const std::string& name : std::vector<std::string>{
           "tick", "terrain.ground", "players.1", "players.1.food", "entities",
           "variables", "triggers.relief", "technologies.1", a0}) {
    auto part = whole;
    std::erase_if(part, [&name](const auto& field) {
      return !(field.first + ".").starts_with(name + ".");
    });
    EXPECT_EQ(Fields(R"({"name": ")" + name + "\"}"), part) << name;
  }
  EXPECT_THAT(Fields(R"({"name": "a0"})"),
              Contains(Pair(a0 + ".position", "12,58")));
  EXPECT_THAT(Fields(R"({"name": "variables", "tick": 30})"),
              ElementsAre(Pair("variables.waves", "1")));
}

TEST_F(QuestionsTest, DiffsTwoTicks) {
  rig_.Run(60);
  const auto diff = Must(Ask(
      api::DiffTicks, R"({"before": 0, "after": 50, "name": "variables"})"));
  ASSERT_EQ(diff.differences_size(), 1);
  EXPECT_FALSE(diff.differences(0).has_before());
  EXPECT_EQ(diff.differences(0).after(), "2");
  const auto cut = Must(Ask(api::DiffTicks, R"({"after": 50, "limit": 2})"));
  EXPECT_EQ(cut.differences_size(), 2);
  EXPECT_GT(cut.total(), 2);
}

TEST_F(QuestionsTest, SaysWhenAnAnswerRestsOnDoubtfulTicks) {
  rig_.Run(60);
  rig_.Mode(v1::MODE_EDIT);
  Must(rig_.Set("triggers.relief.effects",
                R"([{"variable": {"name": "waves", "add": 5}}])"));
  EXPECT_EQ(Must(Ask(api::Find, R"({"condition": "tick == 5"})")).tick_status(),
            v1::TICK_STATUS_VALID);
  EXPECT_EQ(Must(Ask(api::Find, R"({"condition": "false"})")).tick_status(),
            v1::TICK_STATUS_INVALID);
  EXPECT_EQ(Must(Ask(api::DiffTicks, R"({"after": 50})")).tick_status(),
            v1::TICK_STATUS_INVALID);
  Must(api::Accept(rig_.session(), rig_.Ask()));
  EXPECT_EQ(Must(Ask(api::ListEvents, "{}")).tick_status(),
            v1::TICK_STATUS_ACCEPTABLE);
}

TEST_F(QuestionsTest, RefusesWhatCannotBeAnswered) {
  rig_.Run(60);
  EXPECT_THAT(Ask(api::Inspect, R"({"tick": 61})"),
              FailsWith(absl::StatusCode::kOutOfRange, "past the end"));
  EXPECT_THAT(Ask(api::ListEvents, R"({"ticks": {"from": 9, "to": 3}})"),
              IsBadInput("after its end"));
  EXPECT_THAT(Ask(api::ListEvents, R"({"player": 9})"),
              IsUnknown("unknown player 9"));
  EXPECT_THAT(Ask(api::GetTrail, R"({"entity": "00000000000000ff"})"),
              IsUnknown("unknown entity"));
  EXPECT_THAT(Ask(api::GetFieldHistory, R"({"name": "a0.helth"})"),
              IsUnknown("did you mean 'health'?"));
  EXPECT_THAT(Ask(api::GetFieldHistory, R"({"name": "players.1"})"),
              IsBadInput("a group of fields"));
  EXPECT_THAT(Ask(api::Inspect, R"({"name": "playrs.1"})"),
              IsUnknown("did you mean 'players'?"));
  EXPECT_THAT(api::Inspect(rig_.session(), rig_.Ask<v1::InspectRequest>(),
                           [](const v1::Progress& /*done*/) { return false; }),
              FailsWith(absl::StatusCode::kCancelled, ""));
  rig_.Mode(v1::MODE_DESIGN);
  EXPECT_THAT(Ask(api::ListEvents, "{}"),
              FailsWith(absl::StatusCode::kFailedPrecondition, "design mode"));
}

}  // namespace
}  // namespace retake
