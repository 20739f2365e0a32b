#include <gmock/gmock.h>

#include <algorithm>
#include <map>
#include <optional>

#include "common/files.h"
#include "tests/conformance/tool_runs.h"
#include "tests/support/status_matchers.h"

namespace retake::planted {
namespace {

using nlohmann::json;
using testing::AllOf;
using testing::HasSubstr;

json ChecksOf(const std::string& game, Words options, int exit_code) {
  options.insert(options.begin(), "check-game");
  const json report = ReportOf(game, std::move(options), exit_code);
  EXPECT_EQ(report.at("ok"), exit_code == 0);
  return report.at("subjects").at(0).at("checks");
}

// The names of the checks with that outcome.
Words Those(const json& checks, const std::string& outcome) {
  Words names;
  for (const json& check : checks) {
    if (check.at("outcome") == outcome) names.push_back(check.at("check"));
  }
  return names;
}

// With the name of its check. Null if there is none.
json FirstFinding(const json& checks) {
  for (const json& check : checks) {
    if (check.at("findings").empty()) continue;
    json finding = check.at("findings").at(0);
    finding["check"] = check.at("check");
    return finding;
  }
  return nullptr;
}

struct Plant {
  std::string fault;
  std::string check;
  std::string rule;
  std::string call;
  // Absent where the seed decides it.
  std::optional<int> tick;
  // A part of the message.
  std::string text;
  int exit_code = 1;
};

void PrintTo(const Plant& plant, std::ostream* out) { *out << plant.fault; }

class PlantedFaultTest : public testing::TestWithParam<Plant> {};

TEST_P(PlantedFaultTest, IsNamedWithItsPlace) {
  const Plant& plant = GetParam();
  const json finding = FirstFinding(
      ChecksOf(Snails(plant.fault),
               {"--ticks", "40", "--only", plant.check, "--game-timeout",
                plant.fault == "hang" ? "2" : "120"},
               plant.exit_code));
  ASSERT_FALSE(finding.is_null());
  SCOPED_TRACE(finding.dump());
  EXPECT_EQ(finding.at("check"), plant.check);
  EXPECT_EQ(finding.at("rule"), plant.rule);
  EXPECT_EQ(finding.at("severity"), plant.exit_code == 0 ? "warning" : "fault");
  EXPECT_THAT(finding.value("call", ""), testing::EndsWith(plant.call));
  EXPECT_EQ(finding.value("tick", -1),
            plant.tick.value_or(finding.value("tick", 0)));
  EXPECT_THAT(finding.value("message", ""), HasSubstr(plant.text));
}

const std::vector<Plant>& Plants() {
  static const std::vector<Plant> plants = {
      {"crash", "play", "crash", "Step", 11, "crashed with SIGSEGV"},
      {"hang", "play", "crash", "Step", 11, "hung"},
      {"error", "play", "game_error", "Step", 11, "out of lettuce"},
      {"save-crash", "play", "crash", "Save", 0, "SIGSEGV"},
      {"statics-exit", "play", "crash", "CheckStatics", -1, "with code 3"},
      {"render-nonsense", "play", "game_error", "Render", 0, "a column has"},
      {"pid", "determinism", "nondeterminism", "Step", 12, "field score is"},
      {"global-counter", "determinism", "leftover_state", "Init", 0,
       "field score is '0' in a process's first run and '1'"},
      {"global-cache", "determinism", "shared_state", "Step", 1, ".x is"},
      {"unlocked", "determinism", "overlapping_calls", "Step", {}, "score"},
      {"per-call", "determinism", "step_length", "Step", {}, "field score"},
      {"step-hash", "determinism", "step_hashes", "Step", 12, "from Step"},
      {"unsaved", "saving", "unsaved_state", "Save or Load", 20,
       "field score is '5' in the original and '0' in the restored world"},
      {"load-tick", "saving", "unsaved_state", "Load", 12, "tick is '12'"},
      {"clone", "saving", "clone", "Clone", {}, "field score is '5'"},
      {"cached-speed", "saving", "cached_read", "Step", 2, "templates.snail"},
      {"hash-gap", "hashing", "hash_coverage", "Hash", {}, ".goal is"},
      {"hash-author", "hashing", "static_leak", "Hash", 0, "author", 0},
      {"unlogged-seed", "reads", "unlogged_read", "Step", 20,
       "seed is never logged as read, but at tick 20 (0:02), field score"},
      {"unlogged-speed", "reads", "unlogged_read", "Step", 1,
       "templates.snail.speed is never logged"},
      {"late-seed", "reads", "late_read", "Step", 20,
       "seed is first logged for tick 30"},
      {"misspelt-key", "reads", "blanket_read", "Step", 12, "key '*'", 0},
      {"patch-counter", "patch", "impure_patch", "Patch", {}, "field score"},
      {"patch-reset", "patch", "idle_patch", "Patch", {}, "'-1' after a patch"},
      {"patch-spill", "patch", "patch_spills", "Patch", {}, "field score"},
      {"patch-stale", "patch", "stale_statics", "Patch", {}, ".x is"},
      {"patch-empty", "patch", "empty_patch", "Patch", 0, "field snails.", 0},
      {"patch-crash", "patch", "crash", "Patch", {}, "SIGSEGV"},
      {"trusting-load", "damage", "damaged_state", "Load", 20, "random bytes"},
      {"short-load", "damage", "short_state", "Load", 20, "first half", 0},
      {"render-changes",
       "looking",
       "look_changes_state",
       "Render",
       {},
       "score"},
      {"gone-error", "skipping", "gone_subject", "Step", {}, "no such snail"},
      {"silent-skip",
       "skipping",
       "gone_subject",
       "Intervene",
       {},
       "is not reported as skipped"},
      {"skip-counts",
       "skipping",
       "skipped_input_acts",
       "Intervene",
       {},
       "field score",
       0}};
  return plants;
}

INSTANTIATE_TEST_SUITE_P(Snails, PlantedFaultTest, testing::ValuesIn(Plants()));

TEST(CheckGameTest, ASoundGamePassesEveryCheck) {
  const json checks = ChecksOf(Snails(), {"--ticks", "40"}, 0);
  EXPECT_THAT(Those(checks, "passed"), testing::SizeIs(9));
  EXPECT_EQ(FirstFinding(checks), nullptr);
}

TEST(CheckGameTest, TheBuiltInGamePassesInAndOutOfProcessAlike) {
  const Words options = {"--example", "river-crossing", "--ticks", "16"};
  const json checks = ChecksOf("", options, 0);
  EXPECT_THAT(Those(checks, "passed"), testing::SizeIs(9));
  EXPECT_EQ(FirstFinding(checks), nullptr);
  EXPECT_EQ(ChecksOf(BuiltProgram("retake-game"), options, 0), checks);
}

TEST(CheckGameTest, NamesAReadThatTheBuiltInGameHides) {
  const json finding = FirstFinding(ChecksOf(
      Snails("forget triggers"),
      {"--example", "river-crossing", "--ticks", "16", "--only", "reads"}, 1));
  EXPECT_EQ(finding.at("rule"), "unlogged_read");
  EXPECT_THAT(finding.value("path", ""), testing::StartsWith("triggers."));
}

TEST(CheckGameTest, SaysWhatItSkipsOfTheLeastGame) {
  const Finished run = RunTool(kMinimalGame, {"check-game", "--ticks", "10"});
  EXPECT_EQ(run.exit_code, 0) << run;
  for (const char* text :
       {"a made-up scenario\n", "it has no Intervene", "with no Fields",
        "the hash is that of the saved bytes",
        "skipped    reads        the game logs no reads",
        "skipped    patch        the game has no Patch", "0 faults"}) {
    EXPECT_THAT(run.out, HasSubstr(text));
  }
}

TEST(CheckGameTest, ChecksNothingMoreOfANondeterministicGame) {
  const Finished run = RunTool(Snails("pid"), {"check-game", "--ticks", "20"});
  EXPECT_EQ(run.exit_code, 1);
  EXPECT_THAT(
      run.out,
      AllOf(HasSubstr("fault      determinism  nondeterminism in Step\n"
                      "      at tick 12 (0:01.2), field score is '"),
            HasSubstr("skipped    patch        until determinism passes"),
            HasSubstr("snails, with seed 1: 1 fault, 0 warnings")));
}

TEST(CheckGameTest, TheSeedPicksTheInputs) {
  const auto first_skip = [](const char* seed) {
    return FirstFinding(
        ChecksOf(Snails("gone-error"),
                 {"--only", "skipping", "--seed", seed, "--ticks", "9"}, 1));
  };
  EXPECT_NE(first_skip("1"), first_skip("2"));
}

TEST(CheckGameTest, RefusesBadUsageAndFiles) {
  const TempDir folder;
  const std::string file = folder.path() / "broken.json";
  Must(WriteFile(file, "{"));
  const std::map<Words, std::string> refusals = {
      {{"check-game", "--only", "read"}, "no check named 'read'; there are"},
      {{"check-game", "--example", "lawm"}, "'lawn'"},
      {{"check-game", "--seed", "-1"}, "--seed: takes a whole number"},
      {{"check-game", "--ticks", "0"}, "nothing to check"},
      {{"check-game", file}, "unreadable  " + file}};
  for (const auto& [words, text] : refusals) {
    const Finished run = RunTool(Snails(), words);
    EXPECT_EQ(run.exit_code, 2) << run;
    EXPECT_THAT(run.err, HasSubstr(text));
  }
}

}  // namespace
}  // namespace retake::planted
