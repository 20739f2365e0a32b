#include "common/files.h"
#include "common/replay_chunks.h"
#include "common/replay_file.h"
#include "tests/end_to_end/studio.h"

namespace retake {
namespace {

using testing::AllOf;
using testing::HasSubstr;

// info, diff, dump and pack, on what a real server exports.
class ReplayText : public Studio {
 protected:
  ReplayText() {
    StartDuel();
    Json({"mode", "paused"});
    Json({"run", "20"});
    Json({"order", "move", "--player", "1", "--entities", "west", "--to",
          "60.125,20"});
    Json({"run", "230"});
    Json({"marker", "add", "arrival", "--note", "late\x1b[2J"});
    Json({"export", duel_});
  }

  nlohmann::json Dumped() const {
    return nlohmann::json::parse(RunReplayProgram({"dump", duel_}).out);
  }
  Finished Pack(const std::string& text) const {
    Must(WriteFile(File("duel.json"), text));
    return RunReplayProgram({"pack", File("duel.json"), other_});
  }
  nlohmann::json Diff() const {
    return nlohmann::json::parse(
        RunReplayProgram({"diff", duel_, other_, "--json"}).out);
  }

  const std::string& duel() const { return duel_; }
  const std::string& other() const { return other_; }

 private:
  std::string duel_ = File("duel.retake");
  std::string other_ = File("other.retake");
};

TEST_F(ReplayText, DumpAndPackGiveBackTheSameBytes) {
  ASSERT_FALSE(Must(ParseReplay(Must(ReadFile(duel())))).checkpoints.empty());
  // Sorted keys, one line and a byte-order mark, as another tool may save it.
  for (const std::string& text : {RunReplayProgram({"dump", duel()}).out,
                                  "\xef\xbb\xbf" + Dumped().dump() + "\r\n"}) {
    EXPECT_EQ(Pack(text).exit_code, 0);
    EXPECT_TRUE(Must(ReadFile(other())) == Must(ReadFile(duel())));
  }
  EXPECT_EQ(RunReplayProgram({"diff", duel(), other()}).exit_code, 0);
}

TEST_F(ReplayText, AGlobNeverCostsAFile) {
  Json({"export", other()});
  Must(WriteFile(File("a.json"), Dumped().dump()));
  Must(WriteFile(File("b.json"), "{}"));
  const auto refused = ExitsWith(2, "would write over");
  EXPECT_THAT(RunReplayProgram({"dump", duel(), other()}), refused);
  EXPECT_THAT(RunReplayProgram({"pack", File("a.json"), File("b.json")}),
              refused);
  EXPECT_THAT(RunReplayProgram({"shrink", duel(), File("b.json")}), refused);
  EXPECT_THAT(Retake({"server", "backup", other()}), refused);
  EXPECT_THAT(RunReplayProgram({"shrink", duel(), other()}),
              ExitsWith(2, "--force replaces it"));
}

TEST_F(ReplayText, PackNamesThePlaceOfAMistake) {
  nlohmann::json text = Dumped();
  text["inputs"][0]["tick"] = 251;
  EXPECT_THAT(Pack(text.dump()), ExitsWith(2, "inputs.0.tick: 251 is past"));
  text["ticks"].erase(1);
  EXPECT_THAT(Pack(text.dump()),
              ExitsWith(2, "ticks.1.from: expected tick 25"));
  text["retake_replay"] = 2;
  EXPECT_THAT(Pack(text.dump()), ExitsWith(2, "text format 2 is newer"));
  EXPECT_FALSE(std::filesystem::exists(other()));
}

TEST_F(ReplayText, InfoGoesOnPastBadFilesAndKeepsTextAsText) {
  const std::string whole = Must(ReadFile(duel()));
  Must(WriteFile(File("cut.retake"), whole.substr(0, whole.size() - 3)));
  Must(WriteFile(File("newer.retake"), ReplayPreamble(2)));
  const Finished info =
      RunReplayProgram({"info", File("newer.retake"), File("cut.retake")});
  EXPECT_EQ(info.exit_code, 2);
  EXPECT_THAT(info.err, AllOf(HasSubstr("newer format 2"),
                              HasSubstr("cut.retake was cut short")));
  EXPECT_THAT(info.out, AllOf(HasSubstr("0:25, to tick 250, cut short"),
                              HasSubstr("1 order,"), HasSubstr("arrival: late"),
                              testing::Not(HasSubstr("\x1b"))));
}

TEST_F(ReplayText, DiffNamesTheOrderTheTickAndTheFields) {
  Json({"seek", "100"});
  Json({"order", "move", "--player", "2", "--entities", "east", "--to",
        "200,230"});
  Json({"run", "150"});
  Json({"export", other()});
  const nlohmann::json diff = Diff();
  EXPECT_TRUE(diff.at("only_left").empty());
  ASSERT_EQ(diff.at("only_right").size(), 1);
  EXPECT_EQ(diff.at("only_right")[0].at("tick"), 100);
  EXPECT_EQ(diff.at("first_difference"), 101);
  EXPECT_EQ(diff.at("fields_tick"), 101);
  EXPECT_THAT(diff.at("fields").dump(), HasSubstr(R"("left":"230,230")"));
  EXPECT_EQ(RunReplayProgram({"diff", duel(), other()}).exit_code, 1);
}

TEST_F(ReplayText, DiffTakesTheFieldsOfADesyncFromStoredStates) {
  const nlohmann::json inputs = Dumped().at("inputs");
  Json({"seek", "100"});
  Json({"order", "stop", "--player", "1", "--entities", "west"});
  Json({"run", "150"});
  Json({"export", other()});
  auto desynced =
      nlohmann::json::parse(RunReplayProgram({"dump", other()}).out);
  desynced["inputs"] = inputs;
  ASSERT_EQ(Pack(desynced.dump()).exit_code, 0);
  const nlohmann::json diff = Diff();
  EXPECT_EQ(diff.at("first_difference"), 101);
  EXPECT_EQ(diff.at("fields_tick"), 250);
  EXPECT_THAT(diff.at("fields").dump(), HasSubstr(R"("left":"60.125,20")"));
}

}  // namespace
}  // namespace retake
