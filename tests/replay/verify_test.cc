#include <cmath>

#include "common/byte_order.h"
#include "common/hash.h"
#include "common/ids.h"
#include "common/replay_chunks.h"
#include "common/scenario_file.h"
#include "sim_server/replay/verify/playback.h"
#include "tests/replay/verify_fixture.h"
#include "tests/support/status_matchers.h"

namespace retake::verifying {
namespace {

using nlohmann::json;
using testing::HasSubstr;

absl::StatusOr<v1::Verdict> VerifyWhole(const Replay& replay) {
  const ReplayPart whole = {0, replay.end_tick()};
  return VerifyParts(replay, TheGame(), {&whole, 1}, [](Tick) {});
}

std::string MessageIn(const json& entry) { return entry.at("message"); }

TEST(PlaybackTest, FindsAMismatchAtTheFirstAMiddleAndTheLastTick) {
  const Replay replay = SampleReplay();
  for (const Tick tick : {0U, 1U, 129U, 130U, 131U, 250U, 331U, kEndTick}) {
    const v1::Verdict verdict = Must(VerifyWhole(WithMismatchAt(tick, replay)));
    EXPECT_EQ(verdict.outcome(), v1::OUTCOME_DIVERGED);
    EXPECT_EQ(verdict.first_divergence(), tick);
    EXPECT_EQ(verdict.ticks_checked(), tick + 1);
  }
}

TEST(PlaybackTest, ValidatesTheScenarioAndInputsFirst) {
  Replay replay = SampleReplay();
  replay.inputs[2].mutable_order()->mutable_move()->set_x(std::nan(""));
  EXPECT_THAT(VerifyWhole(replay), IsBadInput("input 3 at tick 130"));
  replay.header.mutable_scenario()->mutable_terrain()->clear_heights();
  EXPECT_THAT(VerifyWhole(replay), IsBadInput("its scenario: terrain"));
}

TEST(CheckpointChunkTest, RefusesOneOutOfOrderRepeatedOrPastTheEnd) {
  Replay replay = SampleReplay({10, 20});
  for (const Tick tick : {5U, 10U, kEndTick + 1}) {
    replay.checkpoints[1].set_tick(tick);
    EXPECT_THAT(SerializeReplay(replay),
                IsBadInput("checkpoint of tick " + std::to_string(tick) +
                           " is out of order"));
  }
}

using VerifyCommandTest = ReplayFolderTest;

TEST_F(VerifyCommandTest, PassesATrueReplayOfAnyName) {
  const Replay replay = SampleReplay({0, 77, 130, 331, kEndTick});
  const std::string file = Write("report.bin", replay);
  const json entry = Entries({"verify", file}, 0).at(0);
  EXPECT_EQ(entry["file"], file);
  EXPECT_EQ(entry["parts"], 3);
  EXPECT_EQ(entry["ticks_checked"], kEndTick + 1);
  EXPECT_EQ(entry["final_hash"], Hex(replay.hashes.back()));
  EXPECT_FALSE(entry.contains("first_divergence"));
  const Finished run = Tool({"verify", file});
  EXPECT_THAT(run.out, HasSubstr("1 replay: 1 verified\n"));
  EXPECT_EQ(run.err, "");
}

TEST_F(VerifyCommandTest, TheEarliestFaultDecidesHoweverTheWorkIsDivided) {
  const Replay replay = WithMismatchAt(332, SampleReplay({130, 331}));
  const std::vector<Tick> ticks = {0, 129, 130, 131, 331};
  for (const Tick tick : ticks) {
    Write(fmt::format("{:03}.retake", tick), WithMismatchAt(tick, replay));
  }
  const auto verdicts = [this](const std::string& option, int parts) {
    json entries = Entries({"verify", folder, option}, 1);
    for (json& entry : entries) {
      EXPECT_EQ(entry["parts"], parts);
      entry.erase("parts");
      entry.erase("seconds");
    }
    return entries;
  };
  const json serial = verdicts("--jobs=1", 3);
  for (size_t i = 0; i < ticks.size(); ++i) {
    EXPECT_EQ(serial.at(i).at("first_divergence"), ticks[i]);
  }
  EXPECT_EQ(verdicts("--jobs=16", 3), serial);
  EXPECT_EQ(verdicts("--no-split", 1), serial);
}

TEST_F(VerifyCommandTest, NoCheckpointIsTakenOnTrust) {
  const Replay replay = SampleReplay({0, 77, 130, 331, kEndTick});
  for (size_t i = 0; i < replay.checkpoints.size(); ++i) {
    Replay forged = replay;
    forged.checkpoints[i].mutable_state()->back() ^= 1;
    const json entry = EntryFor(forged, 1, {"--jobs=4"});
    EXPECT_EQ(entry["outcome"], "diverged");
    EXPECT_EQ(entry.at("false_checkpoint"), replay.checkpoints[i].tick());
  }
}

TEST_F(VerifyCommandTest, NamesTheFieldsThatDifferAtTheNextCheckpoint) {
  Replay replay = SampleReplay({100, 200, 300});
  replay.inputs[4].mutable_order()->mutable_move()->set_x(30);
  const json entry = EntryFor(replay, 1);
  EXPECT_EQ(entry.at("first_divergence"), 132);
  EXPECT_EQ(entry.at("fields_tick"), 200);
  EXPECT_THAT(entry["fields"].dump(), HasSubstr(".position"));
  const Finished run = Tool({"verify", folder});
  EXPECT_THAT(run.out, HasSubstr("first differs at tick 132 (0:13.2)"));
  EXPECT_THAT(
      run.out,
      testing::ContainsRegex(
          "'[^']*120[^']*' in the replay and '[^']*30[^']*' in the game"));
}

TEST_F(VerifyCommandTest, ACutOffReplayIsCheckedButDoesNotPass) {
  Replay replay = SampleReplay({200});
  replay.cut_short = true;
  const json entry = EntryFor(replay, 1, {"--expect", "always alive(hero)"});
  EXPECT_EQ(entry["outcome"], "cut_short");
  EXPECT_EQ(entry["ticks_checked"], kEndTick + 1);
}

std::string HeadOfAHugeChunk() {
  std::string head;
  AppendBigEndian(uint32_t{0}, head);
  AppendBigEndian(uint32_t{1} << 31, head);
  AppendBigEndian(HashBytes(""), head);
  AppendBigEndian(static_cast<uint32_t>(HashBytes(head)), head);
  return head;
}

TEST_F(VerifyCommandTest, EachKindOfBadFileHasItsOwnMessage) {
  std::string flipped = Must(SerializeReplay(SampleReplay()));
  flipped[flipped.size() / 2] ^= 1;
  const std::vector<std::pair<std::string, std::string>> cases = {
      {flipped, "damaged"},
      {ReplayPreamble(kReplayVersion + 1), "newer format"},
      {"", "empty"},
      {ReplayPreamble() + HeadOfAHugeChunk(), "unpacks to more than"},
      {"hello", "not a Retake replay"}};
  for (size_t i = 0; i < cases.size(); ++i) {
    WriteBytes(fmt::format("{}.retake", i), cases[i].first);
  }
  const json entries = Entries({"verify", folder}, 2);
  for (size_t i = 0; i < cases.size(); ++i) {
    EXPECT_EQ(entries.at(i)["outcome"], "unreadable");
    EXPECT_THAT(MessageIn(entries[i]), HasSubstr(cases[i].second));
  }
}

TEST_F(VerifyCommandTest, ChecksStoredAndGivenExpectations) {
  Replay replay = SampleReplay({200});
  EXPECT_EQ(EntryFor(replay, 1, {"--expect", "dead(hero)"})["outcome"],
            "expectation_broken");
  replay.header.add_expectations("always alive(hero)");
  EXPECT_EQ(EntryFor(replay, 0)["expectations"].at(0)["ok"], true);
  const json entry = EntryFor(replay, 1, {"--expect", "never tick == 300"});
  EXPECT_EQ(entry.at("failure_tick"), 300);
  EXPECT_EQ(entry["expectations"].size(), 2);
  EXPECT_EQ(entry["ticks_checked"], kEndTick + 1);
  EXPECT_EQ(EntryFor(WithMismatchAt(400, replay), 1,
                     {"--expect", "never tick == 300"})["outcome"],
            "diverged");
}

TEST_F(VerifyCommandTest, TestPlaysAnEditedScenarioAndPrintsTheImpact) {
  Replay replay = SampleReplay();
  replay.header.add_expectations("always food(1) >= 900");
  const std::string file = Write("a.retake", replay);
  EXPECT_EQ(Entries({"test", file}, 1).at(0)["outcome"], "expectation_broken");
  v1::Scenario edited = replay.header.scenario();
  (*edited.mutable_players())[1].mutable_resources()->set_food(900);
  const Finished run =
      Tool({"test", file, "--scenario",
            WriteBytes("fix.json", SerializeScenario(edited))});
  EXPECT_EQ(run.exit_code, 0) << run;
  EXPECT_THAT(run.out, HasSubstr("holds   always food(1) >= 900"));
  EXPECT_THAT(run.out, HasSubstr("plays differently from tick 0"));
}

TEST_F(VerifyCommandTest, BadUsageExitsWithTwoAndSaysWhy) {
  const Replay replay = SampleReplay();
  const std::string file = Write("a.bin", replay);
  v1::Scenario invalid = replay.header.scenario();
  invalid.mutable_terrain()->set_tiles(5000);
  const std::string map = WriteBytes("map.json", SerializeScenario(invalid));
  const std::string out = folder / "out";
  const std::vector<std::pair<std::vector<std::string>, std::string>> cases = {
      {{}, "name a command"},
      {{"verfy", file}, "verfy"},
      {{"verify"}, "required"},
      {{"verify", folder}, "found no replays"},
      {{"verify", folder, "--shard", "1/2"}, "found no replays"},
      {{"verify", folder / "gone"}, "No such file"},
      {{"verify", file, "--shard", "2/2"}, "counts from 0"},
      {{"verify", file, "--jobs", "0"}, "--jobs"},
      {{"verify", file, "--timeout", "nan"}, "--timeout"},
      {{"verify", file, "--expect", "never ("}, "--expect 'never (': column"},
      {{"verify", file, "--junit", file}, "would write over"},
      {{"verify", "--junit", folder / "b.retake", file}, "would write over"},
      {{"verify", file, "--junit", out, "--html", out}, "another report"},
      {{"verify", file, "--junit", folder / "no/out.xml"}, "cannot write"},
      {{"test", file, "--scenario", map, "--json-file", map}, "write over"},
      {{"test", file, "--scenario", map}, "map.json: terrain"},
  };
  for (const auto& [arguments, message] : cases) {
    ExpectRefusal(arguments, message);
  }
}

class FaultyVerifyTest : public ReplayFolderTest {
 protected:
  FaultyVerifyTest() { program = "../tests/bin/faulty-replay"; }
};

TEST_F(FaultyVerifyTest, ACrashAnErrorOrAHoardIsOneFailedCase) {
  Write("a.retake", SampleReplay({100, 300}, 101.25));
  Write("b.retake", SampleReplay({}, 103.25));
  Write("c.retake", SampleReplay({}, 104.25));
  Write("d.retake", SampleReplay());
  for (const std::string command : {"verify", "test"}) {
    const json entries = Entries({command, folder, "--memory", "128"}, 1);
    EXPECT_EQ(entries.at(0)["outcome"], "crashed");
    EXPECT_THAT(MessageIn(entries[0]), HasSubstr("SIGSEGV"));
    EXPECT_THAT(MessageIn(entries[0]), HasSubstr("is about to crash"));
    EXPECT_EQ(entries.at(1)["outcome"], "out_of_memory");
    EXPECT_EQ(entries.at(2)["outcome"], "game_failed");
    for (int i = 0; i < 3; ++i) EXPECT_EQ(entries[i].at("failure_tick"), 132);
    EXPECT_EQ(entries.at(3)["ok"], true);
  }
}

TEST_F(FaultyVerifyTest, AHangRunsIntoTheTimeLimit) {
  EXPECT_EQ(EntryFor(SampleReplay({}, 102.25), 1, {"--timeout=0.3"})["outcome"],
            "timed_out");
}

TEST_F(FaultyVerifyTest, ACrashFurtherOnDoesNotHideADivergence) {
  const json entry =
      EntryFor(WithMismatchAt(5, SampleReplay({200}, 101.25)), 1);
  EXPECT_EQ(entry["outcome"], "diverged");
  EXPECT_EQ(entry.at("first_divergence"), 5);
  EXPECT_THAT(MessageIn(entry), HasSubstr("SIGSEGV"));
}

TEST_F(FaultyVerifyTest, OtherRulesAreNotADivergence) {
  environment["FAULTY_RULES_VERSION"] = "9999";
  const json entry = EntryFor(WithMismatchAt(0, SampleReplay({200})), 1);
  EXPECT_EQ(entry["outcome"], "other_rules");
  EXPECT_THAT(MessageIn(entry), HasSubstr("version 9999"));
  EXPECT_FALSE(entry.contains("first_divergence"));
}

}  // namespace
}  // namespace retake::verifying
