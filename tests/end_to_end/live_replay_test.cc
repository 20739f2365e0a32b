// Recording a take with the real programs, and opening it as a bug report.
#include <filesystem>

#include "common/files.h"
#include "common/replay_file.h"
#include "tests/end_to_end/studio.h"

namespace retake {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;

class Following : public Studio {
 protected:
  Following() {
    StartDuel();
    Json({"mode", "paused"});
  }

  static void AwaitInFile(const std::string& path, Tick tick, size_t inputs) {
    WaitUntil("the take in the file", [&] {
      const auto replay = ParseReplay(ReadFile(path).value_or(""));
      return replay.ok() && replay->end_tick() >= tick &&
             replay->inputs.size() == inputs;
    });
  }
  void MarchAfter(const std::string& time) const {
    Json({"run", time});
    Json({"order", "move", "--player", "1", "--entities", "west", "--to",
          "200,20"});
  }
  static std::string OutcomeOf(const std::string& path) {
    const Finished verified =
        Process({BuiltProgram("retake-replay"), "--json", "verify", path})
            .Wait();
    return nlohmann::json::parse(verified.out)
        .at("replays")
        .at(0)
        .at("outcome");
  }

  const std::string file_ = File("bug-7.retake");
};

TEST_F(Following, AFileThatWasReplacedMeanwhileDoesNotCountAsSaved) {
  Process follower(RetakeCommand({"export", file_, "--follow"}));
  MarchAfter("20");
  AwaitInFile(file_, 20, 1);
  Must(WriteFile(file_, "something else"));
  follower.Signal(SIGINT);
  EXPECT_THAT(follower.Wait().err, HasSubstr("replaced or removed"));
  EXPECT_THAT(Retake({"new", "--tiles", "8", "--players", "1"}),
              ExitsWith(3, "the take"));
}

TEST_F(Following, CtrlCEndsAReplayThatThenJoinsAnEditedScenario) {
  Process follower(RetakeCommand({"export", file_, "--follow"}));
  MarchAfter("20");
  Json({"note", "West\x1b[2J walks\ninto the sea"});
  Json({"expect", "always alive(west)"});
  EXPECT_THAT(Retake({"expect", "always ("}), ExitsWith(2, "column"));
  Json({"run", "0:40"});
  AwaitInFile(file_, 420, 1);
  follower.Signal(SIGINT);
  const Finished ended = follower.Wait();
  EXPECT_EQ(ended.exit_code, 0) << ended;
  EXPECT_THAT(ended.out, HasSubstr("It ends at 0:42 (tick 420)."));
  EXPECT_EQ(OutcomeOf(file_), "verified");

  Json({"mode", "design"});
  Json({"take", "delete", "take-1"});
  Json({"save", File("released.json")});
  Json({"terrain", "paint", "lava", "--at", "60,20", "--radius", "10"});
  EXPECT_THAT(Retake({"open", file_, "--replace"}), ExitsWith(3, "unsaved"));
  EXPECT_THAT(
      Retake({"open", file_}).out,
      AllOf(HasSubstr("take 'bug-7'"), HasSubstr("ann: "),
            HasSubstr("[2J walks\n  into the sea\n"),
            testing::Not(HasSubstr("\x1b")), HasSubstr("always alive(west)")));
  EXPECT_GT(Json({"impact"}).at("first_difference"), 20);
  EXPECT_TRUE(Json({"expect", "--remove", "always alive(west)"})
                  .at("expectations")
                  .empty());
  Json({"export", file_, "--resimulate", "--checkpoints", "0:10"});
  EXPECT_EQ(Must(ParseReplay(Must(ReadFile(file_)))).checkpoints.size(), 5);
}

TEST_F(Following, AForkEndsItAndAKilledServerCutsItShort) {
  Process first(RetakeCommand({"export", file_, "--follow"}));
  MarchAfter("20");
  AwaitInFile(file_, 20, 1);
  Json({"take", "fork", "--at", "10"});
  EXPECT_THAT(first.Wait().out, HasSubstr("since the take was forked at"));

  Process second(RetakeCommand({"export", file_, "--follow"}));
  MarchAfter("30");
  AwaitInFile(file_, 40, 1);
  StopServer(SIGKILL);
  EXPECT_THAT(second.Wait().err, HasSubstr("holds the take up to tick 40"));
  EXPECT_EQ(OutcomeOf(file_), "cut_short");
}

TEST_F(Following, AServerThatIsKilledInPlayLeavesItsOwnRecording) {
  StopServer(SIGTERM);
  ServerProcess server({"--data", File("data"), "--listen", Address(),
                        "--record", File("recorded")});
  MarchAfter("20");
  Json({"mode", "play"});
  std::string recording;
  WaitUntil("the recording", [&] {
    for (const auto& entry :
         std::filesystem::directory_iterator(File("recorded"))) {
      if (entry.path().extension() == ".retake") recording = entry.path();
    }
    return !recording.empty();
  });
  AwaitInFile(recording, 22, 1);
  server.Signal(SIGKILL);
  server.Wait();
  EXPECT_EQ(OutcomeOf(recording), "cut_short");
  StartServer();
  const nlohmann::json opened = Json({"open", recording});
  EXPECT_EQ(StatusesOf(opened), "valid");
  EXPECT_THAT(opened.at("notice").get<std::string>(),
              AllOf(HasSubstr("cut short"), testing::Not(HasSubstr("differ"))));
}

}  // namespace
}  // namespace retake
