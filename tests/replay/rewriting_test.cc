// expect, shrink and rebaseline, through the program.
#include <gmock/gmock.h>

#include <map>
#include <nlohmann/json.hpp>
#include <random>

#include "common/files.h"
#include "common/scenario_file.h"
#include "tests/replay/trap_map.h"
#include "tests/replay/walk_replay.h"
#include "tests/support/process.h"

namespace retake::trap_map {
namespace {

using nlohmann::json;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

// Where faulty-replay misbehaves.
constexpr double kSegfaultX = 101.25;
constexpr double kGameErrorX = 104.25;

// Adds orders that do not matter, up to `count` in all.
std::vector<v1::Input> AmidNoise(std::vector<v1::Input> inputs, size_t count,
                                 Tick end) {
  std::mt19937 random(7);
  const auto below = [&random](uint32_t limit) {
    return static_cast<uint32_t>(random() % limit);
  };
  while (inputs.size() < count) {
    const Tick tick = below(end);
    const std::string idler = "idler" + std::to_string(below(kIdlers));
    inputs.push_back(Move(tick, {idler}, 70 + below(25), 110));
  }
  return inputs;
}

class RewritingTest : public testing::Test {
 protected:
  std::string Path(const std::string& name) const {
    return folder_.path() / name;
  }
  std::string Write(const std::string& name, const Replay& replay) const {
    Must(WriteFile(Path(name), Must(SerializeReplay(replay))));
    return Path(name);
  }
  std::string Write(const std::string& name, const v1::Scenario& map) const {
    Must(WriteFile(Path(name), SerializeScenario(map)));
    return Path(name);
  }
  static Replay Read(const std::string& file) {
    return Must(ParseReplay(Must(ReadFile(file))));
  }

  Finished Run(std::vector<std::string> words) const {
    words.insert(words.begin(), program_);
    return Process(words, environment_).Wait();
  }
  json Json(std::vector<std::string> words, int exit_code = 0) const {
    words.emplace_back("--json");
    const Finished finished = Run(words);
    EXPECT_EQ(finished.exit_code, exit_code) << finished;
    return json::parse(finished.out);
  }
  std::string OutcomeOf(std::vector<std::string> words) const {
    words.emplace_back("--json");
    return json::parse(Run(words).out).at("replays").at(0).at("outcome");
  }
  std::string Refusal(const std::vector<std::string>& words) const {
    const Finished finished = Run(words);
    EXPECT_EQ(finished.exit_code, 2) << finished;
    return finished.err;
  }
  void UseFaultyGame() { program_ = walk::FaultyTool(); }

  TempDir folder_;
  std::string program_ = BuiltProgram("retake-replay");
  Environment environment_;
};

TEST_F(RewritingTest, ExpectAddsListsAndRemovesAndChangesNothingElse) {
  const std::string file =
      Write("a.retake", Record(FatalOrders(), 250, {}, {100}));
  const std::string original = Must(ReadFile(file));
  json added =
      Json({"expect", file, "fired(arm)", "never dead(hero)", "fired(arm)"});
  EXPECT_EQ(added["added"][0]["ok"], true);
  EXPECT_EQ(added["added"][1]["ok"], false);
  EXPECT_THAT(Json({"expect", file})["expectations"],
              ElementsAre("fired(arm)", "never dead(hero)"));
  EXPECT_EQ(OutcomeOf({"verify", file}), "expectation_broken");

  EXPECT_THAT(Refusal({"expect", file, "--remove", "1", "never dead(herro)"}),
              HasSubstr("did you mean 'hero'"));
  EXPECT_THAT(Refusal({"expect", file, "never variables.armd > 1"}),
              HasSubstr("did you mean 'armed'"));
  EXPECT_THAT(Refusal({"expect", file, "--remove", "3"}),
              HasSubstr("none is '3'"));
  Json({"expect", file, "--remove", "fired(arm)", "--remove", "2"});
  EXPECT_EQ(Must(ReadFile(file)), original);
}

TEST_F(RewritingTest, ShrinkCutsFiveHundredOrdersToTheTwoThatMatter) {
  const std::string file =
      Write("big.retake",
            Record(AmidNoise({Move(250, {"idler0", "porter", "idler1"}, 30, 60),
                              Move(450, {"hero"}, 30, 10)},
                             500, 640),
                   650, {"alive(porter) at end", "never dead(hero)"}));
  json report = Json({"shrink", file, Path("small.retake"), "--tail", "0"});
  EXPECT_EQ(report["before"]["orders"], 500);
  EXPECT_EQ(report["minimal"], true);

  const Replay small = Read(Path("small.retake"));
  ASSERT_EQ(small.inputs.size(), 2);
  EXPECT_THAT(small.inputs[0].order().entities(), ElementsAre(IdOf("porter")));
  EXPECT_THAT(small.inputs[1].order().entities(), ElementsAre(IdOf("hero")));
  EXPECT_EQ(small.inputs[0].tick(), 0);
  EXPECT_LT(small.end_tick(), 200);
  EXPECT_EQ(report["failure_tick"], small.end_tick());
  EXPECT_EQ(small.header.note(), "my hero died");
  EXPECT_THAT(small.header.expectations(), ElementsAre("never dead(hero)"));
  EXPECT_EQ(OutcomeOf({"verify", Path("small.retake")}), "expectation_broken");
  Json({"expect", Path("small.retake"), "--remove", "1"});
  EXPECT_EQ(OutcomeOf({"verify", Path("small.retake")}), "verified");
}

TEST_F(RewritingTest, ShrinkSaysWhenNothingIsNeededAndKeepsWhatItIsTold) {
  const std::string file =
      Write("a.retake", Record(AmidNoise(FatalOrders(), 8, 100), 100));
  std::vector<std::string> words = {"shrink",  file,       Path("b.retake"),
                                    "--force", "--expect", "won(1) by 0:10"};
  json empty = Json(words);
  EXPECT_EQ(empty["after"]["orders"], 0);
  EXPECT_THAT(empty["warnings"].at(0), HasSubstr("--keep"));

  words.insert(words.end(), {"--keep", "fired(arm)"});
  EXPECT_THAT(Json(words)["warnings"], IsEmpty());
  const Replay kept = Read(Path("b.retake"));
  ASSERT_EQ(kept.inputs.size(), 1);
  EXPECT_THAT(kept.inputs[0].order().entities(), ElementsAre(IdOf("porter")));

  words.back() = "fired(return)";
  EXPECT_THAT(Refusal(words), HasSubstr("--keep must hold"));
  EXPECT_THAT(Refusal({"shrink", file, Path("c.retake")}),
              HasSubstr("nothing fails"));
  EXPECT_THAT(Refusal({"shrink", file, file}), HasSubstr("the original"));
}

TEST_F(RewritingTest, ShrinkWritesItsBestWhenTheBudgetEndsAndLeavesATail) {
  const std::string file =
      Write("a.retake",
            Record(AmidNoise(FatalOrders(), 8, 50), 250, {"never fired(arm)"}));
  json report = Json(
      {"shrink", file, Path("b.retake"), "--budget", "1e-9", "--tail", "0:05"});
  EXPECT_EQ(report["minimal"], false);
  EXPECT_GT(report["after"]["orders"], 1);
  EXPECT_EQ(report["after"]["end_tick"],
            report["failure_tick"].get<int>() + 50);
}

TEST_F(RewritingTest, ShrinkKeepsToTheFailureThatItFound) {
  UseFaultyGame();
  for (const auto& [first, second, outcome] :
       {std::tuple(kSegfaultX, kGameErrorX, "crashed"),
        std::tuple(kGameErrorX, kSegfaultX, "game_failed")}) {
    // Without the first fault, the game would meet the second.
    const std::string file =
        Write("a.retake", Record(AmidNoise({Move(20, {"hero"}, first, 5),
                                            Move(20, {"hero"}, second, 5)},
                                           12, 40),
                                 40));
    EXPECT_EQ(Json({"shrink", file, Path("b.retake"), "--force"})["outcome"],
              outcome);
    const Replay small = Read(Path("b.retake"));
    ASSERT_EQ(small.inputs.size(), 1);
    EXPECT_EQ(small.inputs[0].order().move().x(), first);
    EXPECT_EQ(small.end_tick(), 0);
    EXPECT_EQ(OutcomeOf({"verify", Path("b.retake")}), outcome);
    EXPECT_EQ(OutcomeOf({"test", Path("b.retake")}), outcome);
  }
}

TEST_F(RewritingTest, RebaselineMovesABugReportOntoTheFixedScenario) {
  const std::string file = Write(
      "a.retake", Record(FatalOrders(), 250, {"never dead(hero)"}, {0, 200}));
  const std::string original = Must(ReadFile(file));
  v1::Scenario map = FixedScenario();
  map.set_uuid(UuidFromName("another map"));
  json stranger =
      Json({"rebaseline", file, "--scenario", Write("m.json", map)}, 1);
  EXPECT_THAT(stranger["replays"][0]["reason"], HasSubstr("another scenario"));
  json forced = Json({"rebaseline", file, "--scenario", Path("m.json"),
                      "--force", "--dry-run"})["replays"][0];
  EXPECT_EQ(forced["result"], "would_change");
  EXPECT_EQ(forced["expectations"][0]["ok"], true);
  EXPECT_EQ(OutcomeOf({"test", file, "--scenario", Path("m.json")}),
            "unreadable");
  map.clear_uuid();
  EXPECT_EQ(OutcomeOf({"test", file, "--scenario", Write("n.json", map)}),
            "passed");
  EXPECT_EQ(OutcomeOf({"test", file, "--scenario", Path("m.json"), "--force"}),
            "passed");

  map = FixedScenario();
  map.mutable_entities()->erase(UuidFromName("idler0"));
  std::vector<std::string> words = {"rebaseline", file, "--scenario",
                                    Write("m.json", map), "--dry-run"};
  EXPECT_EQ(Json(words)["replays"][0]["result"], "would_change");
  EXPECT_EQ(Must(ReadFile(file)), original);

  words.pop_back();
  json done = Json(words)["replays"][0];
  EXPECT_THAT(done["changes"],
              ElementsAre("the scenario", HasSubstr("251 of 251"),
                          "2 of 2 checkpoints"));
  EXPECT_THAT(done["fields"][0]["name"], HasSubstr(Hex(IdOf("idler0"))));
  EXPECT_THAT(done["impact"]["changes"].dump(), HasSubstr("death"));
  EXPECT_EQ(OutcomeOf({"verify", file}), "verified");
  EXPECT_EQ(Read(file).header.note(), "my hero died");
  EXPECT_EQ(Json(words)["replays"][0]["result"], "unchanged");
}

TEST_F(RewritingTest, RebaselineLeavesAloneWhatItCannotRedo) {
  UseFaultyGame();
  environment_["FAULTY_RULES_VERSION"] = "9999";
  Replay cut = Record({}, 20);
  cut.cut_short = true;
  Must(WriteFile(Path("e.retake"), "no replay"));
  const std::vector<std::string> doomed = {
      Write("a.retake", Record({Move(5, {"hero"}, kSegfaultX, 5)}, 20)),
      Write("b.retake", Record({Move(5, {"hero"}, kGameErrorX, 5)}, 20)),
      Write("c.retake", Record({}, 20, {"won(1)"})), Write("d.retake", cut),
      Path("e.retake")};
  std::map<std::string, std::string> before;
  for (const std::string& file : doomed) before[file] = Must(ReadFile(file));
  const std::string sound = Write("f.retake", Record(FatalOrders(), 70));
  EXPECT_THAT(Refusal({"expect", doomed[3], "won(1)"}), HasSubstr("cut short"));

  json report = Json({"rebaseline", folder_.path()}, 2);
  for (size_t i = 0; i < doomed.size(); ++i) {
    EXPECT_EQ(report["replays"][i]["result"], "left") << i;
    EXPECT_EQ(Must(ReadFile(doomed[i])), before[doomed[i]]) << i;
  }
  EXPECT_THAT(report["replays"][5]["changes"],
              ElementsAre(HasSubstr("to 9999")));
  EXPECT_EQ(OutcomeOf({"verify", sound}), "verified");

  Json({"rebaseline", doomed[2], doomed[3], "--force", "--finish"});
  EXPECT_EQ(Read(doomed[2]).header.rules().version(), 9999);
  EXPECT_EQ(OutcomeOf({"verify", doomed[3]}), "verified");
}

}  // namespace
}  // namespace retake::trap_map
