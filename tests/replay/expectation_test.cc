#include "sim_server/game/query/expectation.h"

#include <gmock/gmock.h>

#include "sim_server/replay/expect/comparison.h"
#include "sim_server/replay/expect/trial.h"
#include "tests/replay/trap_map.h"

namespace retake::trap_map {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::Property;

constexpr Tick kTrapEnd = 250;

const Replay& FatalReplay() {
  static const Replay replay = Record(FatalOrders(), kTrapEnd);
  return replay;
}

// The first event of a type, found without the code under test.
v1::Event FirstEvent(const Replay& replay, v1::Event::Type type) {
  Playthrough run = Must(Playthrough::Start(
      Rules(), Must(AdmitReplay(replay, Rules())), replay.inputs));
  Must(run.PlayTo(kTrapEnd));
  const auto found = std::ranges::find(run.events(), type, &v1::Event::type);
  return run.events().at(found - run.events().begin());
}

v1::Verdict Judged(const Replay& replay, std::vector<std::string> texts) {
  return TestReplay(replay, Rules(), {.expectations = std::move(texts)},
                    nullptr);
}

struct Decision {
  std::string text;
  bool holds;
  Tick tick;
};

void ExpectDecisions(const Replay& replay, const std::vector<Decision>& all) {
  std::vector<std::string> texts(all.size());
  std::ranges::transform(all, texts.begin(), &Decision::text);
  const v1::Verdict verdict = Judged(replay, texts);
  ASSERT_EQ(verdict.expectations_size(), all.size());
  auto result = verdict.expectations().begin();
  for (const Decision& wanted : all) {
    SCOPED_TRACE(wanted.text + ": " + result->message());
    EXPECT_EQ(result->ok(), wanted.holds);
    EXPECT_TRUE(result->has_tick());
    EXPECT_EQ((result++)->tick(), wanted.tick);
  }
}

TEST(ExpectationTest, EachTimeWordDecidesAtTheRightTick) {
  const Tick death = FirstEvent(FatalReplay(), v1::Event::TYPE_DEATH).tick();
  const std::string at = std::to_string(death);
  const std::string before = std::to_string(death - 1);
  ExpectDecisions(FatalReplay(),
                  {{"dead(hero)", true, death},
                   {"dead(porter)", false, kTrapEnd},
                   {"never dead(hero)", false, death},
                   {"NEVER dead(porter)", true, kTrapEnd},
                   {"always alive(hero)", false, death},
                   {"always alive(hero) until " + before, true, death - 1},
                   {"always alive(hero) until " + at, false, death},
                   {"dead(hero) by " + at, true, death},
                   {"dead(hero) by " + before, false, death - 1},
                   {"alive(hero) at " + before, true, death - 1},
                   {"alive(hero) at end", false, kTrapEnd},
                   {"never alive(hero) from " + at, true, kTrapEnd},
                   {"never alive(hero) from " + before, false, death - 1},
                   {"eventually fired(arm) from 0:20 until 0:21", true, 200},
                   {"hero.task == idle from 5 by 9", true, 5}});
}

TEST(ExpectationTest, PlaysPastTheEndOnlyForATimeThatSaysSo) {
  const Replay replay = Record({Move(5, {"hero"}, 10, 30)}, 5);
  const Tick win = FirstEvent(replay, v1::Event::TYPE_VICTORY).tick();
  ExpectDecisions(replay, {{"won(1) by 10:00", true, win},
                           {"won(1)", false, 5},
                           {"never won(1)", true, 5},
                           {"never won(1) from 0:09", false, 90}});
}

TEST(ExpectationTest, NothingIsDecidedPastACut) {
  Replay cut = Record(FatalOrders(), 60);
  cut.cut_short = true;
  EXPECT_EQ(Judged(cut, {"won(1) by 0:10"}).outcome(), v1::OUTCOME_CUT_SHORT);
  const v1::Verdict broken = Judged(cut, {"never alive(hero)"});
  EXPECT_EQ(broken.outcome(), v1::OUTCOME_EXPECTATION_BROKEN);
  EXPECT_THAT(broken.message(), testing::HasSubstr("cut short after tick 60"));
}

TEST(ExpectationTest, NamesThatOnlyARunShowsAreGood) {
  const v1::Event made = FirstEvent(FatalReplay(), v1::Event::TYPE_CREATED);
  ExpectDecisions(FatalReplay(),
                  {{"alive(" + Hex(made.entity()) + ")", true, made.tick()},
                   {"never objective(hold) == failed", true, kTrapEnd},
                   {"never objective(hold) == open until 3", true, 3}});
  // A trigger vouches for its variable, though this run never sets it.
  ExpectDecisions(Record({}, 5), {{"never variables.armed == 1", true, 5}});
}

TEST(ExpectationTest, ASlipInANameNeverPasses) {
  const std::vector<std::pair<std::string, std::string>> slips = {
      {"never dead(herro)", "column 12: unknown entity 'herro'; did you mean"},
      {"never fired(ambus)", "did you mean 'ambush'"},
      {"never won(3)", "unknown player 3"},
      {"never count(region=pot) > 99", "did you mean 'pit'"},
      {"never dead(00000000000000ab)", "no entity 00000000000000ab"},
      {"never variables.armd == 1", "did you mean 'armed'"},
      {"not hero.tusk == idle by 3", "did you mean"},
      {"never herro.task == idle", "no entity or field 'herro.task'"},
      {"alive(hero) by 0:05", "true before anything is played"},
      {"true or players.1 == 2", "group of fields"},
      {"never objective(hole) == failed", "did you mean 'hold'"}};
  for (const auto& [text, complaint] : slips) {
    const v1::Verdict verdict =
        Judged(Record(FatalOrders(), 60), {text, "always alive(porter)"});
    EXPECT_EQ(verdict.outcome(), v1::OUTCOME_EXPECTATION_BROKEN) << text;
    EXPECT_THAT(verdict.expectations(0).message(), HasSubstr(complaint));
    EXPECT_FALSE(verdict.expectations(0).has_tick()) << text;
    EXPECT_TRUE(verdict.expectations(1).ok()) << text;
  }
}

TEST(ExpectationTest, SyntaxIsCheckedWithoutAScenario) {
  for (const char* text :
       {"won(7) by 10:00", "never dead(x)",
        "always fired(y) from 900 until 2:00",
        "army(1, region=r, template=t) > 2 and objective(o) == done at end"}) {
    Must(query::CheckExpectationSyntax(text));
  }
  const std::vector<std::pair<std::string, std::string>> faults = {
      {"", "column 1"},
      {"wun(1)", "did you mean 'won'"},
      {"army(1) by 5", "compare it"},
      {"won(1) by", "column 10: expected a time"},
      {"won(1) by soon", "column 11: 'soon' is not a time"},
      {"won(1) before 5", "'by'"},
      {"won(1) by 5 and won(2)", "column 13"},
      {"alive(hero) until 5:00", "start with 'always'"},
      {"never won(1) from 2:00 until 1:00", "1:00 comes before 2:00"},
      {"won(1) by 25:00:00", "24 hours"},
      {"dead(\xff)", "UTF-8"}};
  for (const auto& [text, complaint] : faults) {
    EXPECT_THAT(MessageOf(query::CheckExpectationSyntax(text)),
                HasSubstr(complaint));
  }
}

TEST(ExpectationTest, AnEditedScenarioIsJudgedAndItsImpactTold) {
  const v1::Scenario fixed = FixedScenario();
  const v1::Verdict verdict = TestReplay(
      FatalReplay(), Rules(),
      {.scenario = &fixed, .expectations = {"never dead(hero)"}}, nullptr);
  EXPECT_EQ(verdict.outcome(), v1::OUTCOME_PASSED) << verdict.message();
  EXPECT_EQ(verdict.ticks_checked(), kTrapEnd + 1);
  EXPECT_EQ(verdict.impact().first_difference(),
            FirstEvent(FatalReplay(), v1::Event::TYPE_CREATED).tick());
  EXPECT_THAT(verdict.impact().changes(),
              Contains(Property(&v1::Consequence::kind, "death")));
}

TEST(ExpectationTest, TheStepAfterTheEndCanFailAndAnEditCanCureIt) {
  v1::Scenario broken = Scenario();
  broken.mutable_triggers()
      ->at("task")
      .mutable_effects(0)
      ->mutable_script()
      ->set_source("throw new Error('oops')");
  const Tick fired = FirstEvent(Record({}, 0), v1::Event::TYPE_TRIGGER).tick();
  const v1::Verdict failed = TestReplay(Record({}, fired - 1), Rules(),
                                        {.scenario = &broken}, nullptr);
  EXPECT_EQ(failed.outcome(), v1::OUTCOME_GAME_FAILED);
  EXPECT_EQ(failed.failure_tick(), fired);

  const Recording bad = {Must(Admit(broken, Rules())), {}, 50};
  const Recording good = {Must(Admit(Scenario(), Rules())), {}, 50};
  const auto cure = Must(CompareRecordings(Rules(), bad, good, nullptr)).report;
  EXPECT_EQ(cure.first_difference(), fired);
  EXPECT_THAT(cure.changes(), Contains(Property(&v1::Consequence::text,
                                                HasSubstr("no longer stops"))));
  const auto harm = Must(CompareRecordings(Rules(), good, bad, nullptr)).report;
  EXPECT_EQ(harm.first_difference(), fired);
  EXPECT_THAT(harm.changes(), Contains(Property(&v1::Consequence::text,
                                                HasSubstr("game stops"))));
}

}  // namespace
}  // namespace retake::trap_map
