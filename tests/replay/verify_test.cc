#include <gmock/gmock.h>

#include <nlohmann/json.hpp>
#include <pugixml.hpp>
#include <set>

#include "common/blank_scenario.h"
#include "common/files.h"
#include "common/ids.h"
#include "sim_server/game/advance.h"
#include "sim_server/game/validation.h"
#include "sim_server/replay/verify/playback.h"
#include "sim_server/rts/rts_game.h"
#include "tests/support/process.h"
#include "tests/support/status_matchers.h"

namespace retake {
namespace {

using nlohmann::json;
using testing::ElementsAre;
using testing::HasSubstr;

constexpr Tick kEndTick = 450;

const Game& TheGame() {
  static const std::unique_ptr<Game> game = rts::MakeGame();
  return *game;
}

// A spearman who is ordered about and moved by hand, also at the first and last
// ticks.
std::vector<v1::Input> SampleInputs(EntityId spearman) {
  std::vector<v1::Input> inputs;
  const auto add = [&inputs](Tick tick) -> v1::Input& {
    v1::Input& input = inputs.emplace_back();
    input.set_id(inputs.size());
    input.set_tick(tick);
    return input;
  };
  for (const Tick tick : {0U, 130U, 131U, kEndTick}) {
    v1::Order& order = *add(tick).mutable_order();
    order.set_player(1);
    order.add_entities(spearman);
    order.mutable_move()->set_x(120);
    order.mutable_move()->set_z(120);
    auto& update = *add(tick).mutable_intervention()->mutable_update();
    update.set_id(spearman);
    update.mutable_to()->set_x(10 + tick % 7);
    update.mutable_to()->set_z(20);
  }
  return inputs;
}

// Hashed one tick at a time by the definition, without the code under test.
Replay SampleReplay(const std::set<Tick>& checkpoints = {}) {
  v1::Scenario scenario = Must(BlankScenario(32, 2));
  const std::string uuid = UuidFromName("spearman");
  v1::Entity& spearman = (*scenario.mutable_entities())[uuid];
  spearman.set_template_("spearman");
  spearman.set_player(1);
  spearman.set_x(5);
  spearman.set_z(5);
  const RevisionPtr revision = Must(Admit(scenario, TheGame()));

  Replay replay;
  *replay.header.mutable_rules() = TheGame().info().rules();
  *replay.header.mutable_scenario() = revision->ToScenario();
  replay.inputs = SampleInputs(EntityIdOf(uuid));
  const std::unique_ptr<World> world = Must(TheGame().Init(revision, {}));
  for (Tick tick = 0; tick <= kEndTick; ++tick) {
    const auto inputs = InputsBetween(replay.inputs, tick, tick + 1);
    if (checkpoints.contains(tick)) {
      v1::ReplayCheckpoint& checkpoint = replay.checkpoints.emplace_back();
      checkpoint.set_tick(tick);
      checkpoint.set_state(Must(world->Save()));
    }
    Must(ApplyInterventions(*world, inputs));
    replay.hashes.push_back(Must(world->Hash()));
    Must(world->Step(1, inputs.first(inputs.size() / 2), {}));
  }
  return replay;
}

Replay WithMismatchAt(Tick tick) {
  Replay replay = SampleReplay();
  replay.hashes[tick] ^= 1;
  return replay;
}

TEST(PlaybackTest, ChecksEveryTickOfATrueReplay) {
  const Replay replay = SampleReplay();
  const Playback playback = Must(PlayReplay(replay, TheGame()));
  Must(playback.game_error);
  EXPECT_EQ(playback.first_divergence, std::nullopt);
  EXPECT_EQ(playback.ticks_checked, kEndTick + 1);
  EXPECT_EQ(playback.final_hash, replay.hashes.back());
}

TEST(PlaybackTest, FindsAMismatchAtTheFirstAMiddleAndTheLastTick) {
  for (const Tick tick : {0U, 1U, 129U, 130U, 131U, 250U, 331U, kEndTick}) {
    const Playback playback = Must(PlayReplay(WithMismatchAt(tick), TheGame()));
    EXPECT_EQ(playback.first_divergence, tick);
    EXPECT_EQ(playback.ticks_checked, tick + 1);
  }
}

TEST(PlaybackTest, ALostOrderShowsAtTheTickAfterIt) {
  Replay replay = SampleReplay();
  replay.inputs.erase(replay.inputs.begin());
  EXPECT_EQ(Must(PlayReplay(replay, TheGame())).first_divergence, 1);
}

TEST(PlaybackTest, ValidatesTheScenarioAndInputsFirst) {
  Replay replay = SampleReplay();
  replay.inputs[2].mutable_order()->mutable_move()->set_x(std::nan(""));
  EXPECT_THAT(PlayReplay(replay, TheGame()), IsBadInput("input 3 at tick 130"));
  replay.header.mutable_scenario()->mutable_terrain()->clear_heights();
  EXPECT_THAT(PlayReplay(replay, TheGame()),
              IsBadInput("its scenario: terrain"));
}

TEST(PlaybackTest, ChecksEachCheckpointAgainstTheStateBeforeInterventions) {
  const Replay replay = SampleReplay({0, 77, 130, 331, kEndTick});
  const Playback playback = Must(PlayReplay(replay, TheGame()));
  EXPECT_EQ(playback.false_checkpoint, std::nullopt);
  EXPECT_EQ(playback.ticks_checked, kEndTick + 1);
  for (size_t i = 0; i < replay.checkpoints.size(); ++i) {
    Replay forged = replay;
    forged.checkpoints[i].mutable_state()->back() ^= 1;
    EXPECT_EQ(Must(PlayReplay(forged, TheGame())).false_checkpoint,
              replay.checkpoints[i].tick());
  }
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

class VerifyCommandTest : public testing::Test {
 protected:
  std::string WriteBytes(const std::string& name, const std::string& bytes) {
    const std::filesystem::path path = folder / name;
    std::filesystem::create_directories(path.parent_path());
    Must(WriteFile(path, bytes));
    return path;
  }
  std::string Write(const std::string& name, const Replay& replay) {
    return WriteBytes(name, Must(SerializeReplay(replay)));
  }

  static Finished Tool(std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), BuiltProgram("retake-replay"));
    return Process(std::move(arguments)).Wait();
  }

  // The one replay's entry in the JSON report.
  static json EntryFor(const std::string& file, int exit_code) {
    const Finished run = Tool({"verify", file, "--json"});
    EXPECT_EQ(run.exit_code, exit_code) << run;
    const json report = json::parse(run.out);
    EXPECT_EQ(report["ok"], exit_code == 0);
    EXPECT_EQ(report["replays"].at(0)["ok"], exit_code == 0);
    return report["replays"].at(0);
  }

  std::vector<std::string> FilesChecked(std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), {"--json", "verify"});
    const Finished run = Tool(arguments);
    EXPECT_EQ(run.exit_code, 0) << run;
    const json report = json::parse(run.out);
    std::vector<std::string> names;
    for (const json& entry : report["replays"]) {
      names.push_back(
          entry["file"].get<std::string>().substr(folder.native().size() + 1));
    }
    return names;
  }

  TempDir temporary;
  std::filesystem::path folder = temporary.path();
};

TEST_F(VerifyCommandTest, PassesATrueReplayOfAnyName) {
  const Replay replay = SampleReplay();
  const std::string file = Write("report.bin", replay);
  const json entry = EntryFor(file, 0);
  EXPECT_EQ(entry["file"], file);
  EXPECT_EQ(entry["ticks_checked"], kEndTick + 1);
  EXPECT_EQ(entry["final_hash"], Hex(replay.hashes.back()));
  EXPECT_FALSE(entry.contains("first_divergence"));
  const Finished run = Tool({"verify", file});
  EXPECT_THAT(run.out, HasSubstr("1 replay: 1 verified\n"));
  EXPECT_EQ(run.err, "");
}

TEST_F(VerifyCommandTest, AMismatchExitsWithOne) {
  for (const Tick tick : {0U, 200U, kEndTick}) {
    EXPECT_EQ(EntryFor(Write("a.retake", WithMismatchAt(tick)),
                       1)["first_divergence"],
              tick);
  }
  EXPECT_THAT(Tool({"verify", folder}).out,
              HasSubstr("first differs at tick 450 (0:45)"));
}

TEST_F(VerifyCommandTest, ACutOffReplayIsCheckedButDoesNotPass) {
  std::string bytes = Must(SerializeReplay(SampleReplay()));
  bytes.pop_back();
  const json entry = EntryFor(WriteBytes("a.retake", bytes), 1);
  EXPECT_EQ(entry["outcome"], "cut_short");
  EXPECT_EQ(entry["ticks_checked"], kEndTick + 1);
}

TEST_F(VerifyCommandTest, OtherRulesAreNotADivergence) {
  Replay replay = WithMismatchAt(0);
  replay.header.mutable_rules()->set_version(9999);
  const json entry = EntryFor(Write("a.retake", replay), 1);
  EXPECT_EQ(entry["outcome"], "other_rules");
  EXPECT_THAT(entry["message"].get<std::string>(), HasSubstr("version 9999"));
  EXPECT_FALSE(entry.contains("first_divergence"));
}

TEST_F(VerifyCommandTest, SearchesFoldersAndShardsCoverEachReplayOnce) {
  for (const char* name :
       {"c.retake", "a/deep/x.retake", "b.RETAKE", "skip.txt"}) {
    Write(name, SampleReplay());
  }
  EXPECT_THAT(FilesChecked({folder, folder / "c.retake", "--jobs", "3"}),
              ElementsAre("a/deep/x.retake", "b.RETAKE", "c.retake"));
  EXPECT_THAT(FilesChecked({folder, "--shard", "0/2"}),
              ElementsAre("a/deep/x.retake", "c.retake"));
  EXPECT_THAT(FilesChecked({folder, "--shard", "1/2"}),
              ElementsAre("b.RETAKE"));
  EXPECT_THAT(FilesChecked({folder, "--shard", "4/5"}), ElementsAre());
}

TEST_F(VerifyCommandTest, ReportsEveryCaseInJunitWithNamesAsText) {
  Write("1 <b>&\"\x1b[2J\xff.retake", WithMismatchAt(3));
  WriteBytes("2.retake", "");
  Write("3.retake", SampleReplay());
  const Finished run = Tool({"verify", folder, "--junit", folder / "out.xml"});
  EXPECT_EQ(run.exit_code, 2);
  EXPECT_THAT(run.err, HasSubstr("2.retake: the file is empty"));
  EXPECT_EQ(run.out.find('\x1b'), std::string::npos);
  EXPECT_TRUE(json::accept(Tool({"verify", folder, "--json"}).out));

  pugi::xml_document report;
  ASSERT_TRUE(report.load_file((folder / "out.xml").c_str()));
  const pugi::xml_node suite = report.child("testsuites").child("testsuite");
  EXPECT_EQ(suite.attribute("tests").as_int(), 3);
  EXPECT_EQ(suite.attribute("failures").as_int(), 1);
  EXPECT_EQ(suite.attribute("errors").as_int(), 1);
  EXPECT_THAT(suite.first_child().attribute("name").value(),
              HasSubstr("<b>&\"\\x1b"));
  EXPECT_THAT(suite.first_child().child_value("failure"), HasSubstr("tick 3"));
}

TEST_F(VerifyCommandTest, BadUsageExitsWithTwoAndSaysWhy) {
  const std::string file = Write("a.bin", SampleReplay());
  const std::vector<std::pair<std::vector<std::string>, std::string>> cases = {
      {{}, "name a command"},
      {{"verfy", file}, "verfy"},
      {{"verify"}, "required"},
      {{"verify", folder}, "found no replays"},
      {{"verify", folder / "gone"}, "No such file"},
      {{"verify", file, "--shard", "2/2"}, "counts from 0"},
      {{"verify", file, "--jobs", "0"}, "--jobs"},
      {{"verify", file, "--junit", file}, "would write over"},
      {{"verify", "--junit", folder / "b.retake", file}, "would write over"},
      {{"verify", file, "--junit", folder / "no/out.xml"}, "cannot write"},
  };
  for (const auto& [arguments, message] : cases) {
    const Finished run = Tool(arguments);
    EXPECT_EQ(run.exit_code, 2) << run;
    EXPECT_THAT(run.err, HasSubstr(message));
  }
}

TEST_F(VerifyCommandTest, FailsASavedGameWhoseCheckpointIsFalse) {
  Replay replay = SampleReplay({100, kEndTick});
  replay.header.set_saved_game(true);
  EXPECT_EQ(EntryFor(Write("true.retake", replay), 0)["outcome"], "verified");
  replay.checkpoints[1].set_state(replay.checkpoints[0].state());
  const json entry = EntryFor(Write("false.retake", replay), 1);
  EXPECT_EQ(entry["outcome"], "diverged");
  EXPECT_EQ(entry["false_checkpoint"], kEndTick);
  EXPECT_THAT(entry["message"].get<std::string>(),
              HasSubstr("checkpoint at tick 450 (0:45)"));
}

}  // namespace
}  // namespace retake
