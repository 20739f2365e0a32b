// The rest of retake-replay, with a game in another process.
#include <gmock/gmock.h>

#include <filesystem>

#include "common/blank_scenario.h"
#include "common/files.h"
#include "common/ids.h"
#include "common/replay_file.h"
#include "common/scenario_file.h"
#include "tests/conformance/tool_runs.h"
#include "tests/support/status_matchers.h"

namespace retake::planted {
namespace {

class OwnGameTest : public testing::Test {
 protected:
  static constexpr Tick kEnd = 30;

  OwnGameTest() {
    v1::Template& type = (*scenario_.mutable_templates())["snail"];
    type.set_kind(v1::KIND_UNIT);
    type.set_health(1);
    type.set_radius(1);
    type.set_speed(1);
    Snail().set_template_("snail");
    Snail().set_player(1);
    Snail().set_x(20);
    Snail().set_z(20);
  }

  v1::Entity& Snail() { return (*scenario_.mutable_entities())[uuid_]; }
  std::string Path(const std::string& name) const {
    return folder_.path() / name;
  }

  // The order of tick 14 is the one that "order-crash" does not survive.
  std::string Record(const std::string& name, const std::string& game,
                     const std::string& rules) {
    Replay replay;
    replay.header.mutable_rules()->set_game(rules);
    replay.header.mutable_rules()->set_tick_ms(100);
    *replay.header.mutable_scenario() = scenario_;
    for (const Tick tick : {3, 14, 25}) {
      v1::Input& input = replay.inputs.emplace_back();
      input.set_id(tick);
      input.set_tick(tick);
      input.mutable_order()->set_player(1);
      input.mutable_order()->add_entities(EntityIdOf(uuid_));
      input.mutable_order()->mutable_move()->set_x(tick == 14 ? 77.5 : 9);
    }
    replay.hashes.resize(kEnd + 1);
    Must(WriteFile(Path(name), Must(SerializeReplay(replay))));
    const auto renewed = ReportOf(game, {"rebaseline", Path(name)}, 0);
    EXPECT_EQ(renewed["replays"][0]["result"], "rewritten");
    return Path(name);
  }

  std::string WriteScenario() {
    Must(WriteFile(Path("edited.json"), SerializeScenario(scenario_)));
    return Path("edited.json");
  }

  std::string uuid_ = UuidFromName("snail");
  v1::Scenario scenario_ = Must(BlankScenario(32, 1));
  TempDir folder_;
};

TEST_F(OwnGameTest, ALostGameHasCrashedAtItsTick) {
  const std::string file = Record("a.retake", Snails(), "snails");
  for (const char* command : {"verify", "test"}) {
    const auto verdict =
        ReportOf(Snails("order-crash"),
                 {command, file, "--html", Path("page.html")}, 1)["replays"][0];
    EXPECT_EQ(verdict["outcome"], "crashed");
    EXPECT_EQ(verdict["failure_tick"], 15);
    EXPECT_THAT(
        verdict.value("message", ""),
        testing::StartsWith(
            "on its way to tick 15 (0:01.5), the game crashed with SIGSEGV"));
    EXPECT_THAT(Must(ReadFile(Path("page.html"))),
                testing::HasSubstr(R"("last_tick":14)"));
    EXPECT_EQ(ReportOf(Snails("statics-exit"), {command, file},
                       1)["replays"][0]["outcome"],
              "crashed");
  }
  EXPECT_EQ(
      ReportOf(Snails("error"), {"verify", file}, 1)["replays"][0]["outcome"],
      "game_failed");
  for (const char* fault : {"order-crash", "statics-exit"}) {
    EXPECT_EQ(
        ReportOf(Snails(fault), {"selftest", file}, 1)["tests"][0]["outcome"],
        "crashed");
  }
}

TEST_F(OwnGameTest, ACrashShrinksToItsOrderAndIsNeverABaseline) {
  const std::string file = Record("a.retake", Snails(), "snails");
  const std::string game = Snails("order-crash");
  const auto shrunk = ReportOf(game, {"shrink", file, Path("small.retake")}, 0);
  EXPECT_EQ(shrunk["outcome"], "crashed");
  EXPECT_EQ(shrunk["after"]["orders"], 1);
  EXPECT_EQ(shrunk["after"]["end_tick"], 0);

  const std::string before = Must(ReadFile(file));
  const auto left = ReportOf(game, {"rebaseline", file, "--force"}, 1);
  EXPECT_THAT(left["replays"][0].value("reason", ""),
              testing::HasSubstr("tick 15 (0:01.5), the game crashed"));
  EXPECT_EQ(Must(ReadFile(file)), before);

  const Finished clip = RunTool(game, {"clip", file, Path("a.gif")});
  EXPECT_THAT(clip.err, testing::HasSubstr("stops after tick 14"));
  EXPECT_TRUE(std::filesystem::exists(Path("a.gif")));
}

TEST_F(OwnGameTest, ACommandThatCannotStartIsBadInput) {
  const std::string file = Path("a.retake");
  Must(WriteFile(file, ""));
  for (const Words& words : std::vector<Words>{{"verify", file},
                                               {"rebaseline", file},
                                               {"shrink", file, Path("out")},
                                               {"selftest"},
                                               {"check-game"}}) {
    const Finished run = RunTool(Path("absent"), words);
    EXPECT_EQ(run.exit_code, 2) << run;
    EXPECT_THAT(run.err, testing::AllOf(testing::HasSubstr("cannot start"),
                                        testing::HasSubstr("not found")));
  }
}

TEST_F(OwnGameTest, TheLeastGameIsEnough) {
  const std::string file = Record("a.retake", kMinimalGame, "game");
  EXPECT_EQ(ReportOf(kMinimalGame, {"verify", file},
                     0)["replays"][0]["ticks_checked"],
            kEnd + 1);
  EXPECT_EQ(ReportOf(kMinimalGame, {"selftest", file}, 0)["ok"], true);
  EXPECT_EQ(RunTool(kMinimalGame, {"clip", file, Path("a.gif")}).exit_code, 0);

  // With no Patch, the edit itself is a difference. Render names it.
  Snail().set_x(30);
  const auto impact =
      ReportOf(kMinimalGame, {"test", file, "--scenario", WriteScenario()},
               0)["replays"][0]["impact"];
  EXPECT_EQ(impact["first_difference"], 0);
  const auto diff =
      ReportOf(kMinimalGame,
               {"diff", file, Record("b.retake", kMinimalGame, "game")}, 1);
  EXPECT_EQ(diff["fields"][0]["right"], "30,20") << diff;
}

}  // namespace
}  // namespace retake::planted
