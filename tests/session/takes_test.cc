#include "common/json/writer.h"
#include "common/replay_file.h"
#include "common/status.h"
#include "sim_server/session/transport.h"
#include "tests/session/watcher.h"

namespace retake {
namespace {

// A take of 300 ticks with one order at tick 100, in edit mode at its end.
class Takes : public ::testing::Test, protected Rig {
 protected:
  Takes() {
    Mode(v1::MODE_PAUSED);
    Rig::Run(100);
    Charge();
    Rig::Run(200);
    Mode(v1::MODE_EDIT);
  }

  v1::InputListing Inputs() { return Must(api::ListInputs(session(), Ask())); }
  absl::Status Revise(int index, const std::string& action) {
    auto request = Ask<v1::ReviseRequest>("{" + action + "}");
    request.add_inputs(Inputs().inputs(index).input().id());
    return api::ReviseInputs(session(), request).status();
  }
  absl::Status Mark(std::string_view json) {
    return api::SetMarker(session(), Ask<v1::MarkerRequest>(json)).status();
  }
  std::string Exported(std::string_view json = "{}") {
    return Must(api::Export(session(), Ask<v1::ExportRequest>(json), nullptr))
        .content;
  }
};

TEST_F(Takes, MovingOrRemovingAnOrderInvalidatesWhatFollowsAndCanBeUndone) {
  Must(Revise(0, R"("move_to": 40)"));
  EXPECT_EQ(Inputs().inputs(0).text(),
            "player 1's attack-move order to 4 entities at tick 40");
  EXPECT_EQ(Ranges(), "valid 0-40, invalid 41-300");
  Must(Revise(0, R"("remove": {})"));
  EXPECT_EQ(Inputs().inputs_size(), 0);
  EXPECT_EQ(Ranges(), "valid 0-100, invalid 101-300");
  EXPECT_EQ(Status().ranges(1).reasons(0).author(), "ann");
  Restart();
  Undo();
  Undo();
  EXPECT_EQ(Ranges(), "valid 0-300");
  Must(api::Redo(session(), Ask()));
  EXPECT_EQ(Inputs().inputs(0).input().tick(), 40);
  EXPECT_THAT(Revise(0, R"("move_to": 301)"),
              FailsWith(absl::StatusCode::kOutOfRange, "past the end"));
}

TEST_F(Takes, PromotingMovesAnInterventionIntoTheScenarioInOneUndoStep) {
  Must(Edit(
      R"({"add": {"entity": {"template": "tree", "name": "oak", "x": 3}}})",
      v1::SCOPE_NOW));
  EXPECT_THAT(Revise(0, R"("promote": {})"), IsBadInput("is an order"));
  Must(api::ForkTake(session(), Ask<v1::ForkRequest>()));
  auto promote = Ask<v1::ReviseRequest>(R"({"promote": {}})");
  promote.add_inputs(Inputs().inputs(1).input().id());
  EXPECT_THAT(Must(api::ReviseInputs(session(), promote)).warnings(0),
              ::testing::StartsWith("'take-1' still holds input"));
  EXPECT_EQ(Get("entities.oak.x"), "3");
  EXPECT_EQ(Inputs().inputs_size(), 1);
  EXPECT_FALSE(Undo().dirty());
  EXPECT_EQ(Inputs().inputs_size(), 2);
  EXPECT_EQ(Ranges(), "valid 0-300");
}

TEST_F(Takes, ForksKeepEarlierMarkersAndOutliveTheirParent) {
  Must(Mark(R"({"name": "late"})"));
  Must(Mark(R"({"name": "early", "tick": 20})"));
  EXPECT_THAT(Mark(R"({"name": "0:10"})"), IsBadInput("told from a time"));
  EXPECT_EQ(Status().markers(0).name(), "early");
  const uint64_t hash = Seek(150).hash();
  Must(api::ForkTake(session(), Ask<v1::ForkRequest>()));
  Must(api::RenameTake(
      session(),
      Ask<v1::RenameTakeRequest>(R"({"name": "take-2", "new_name": "b"})")));
  const auto erase = [this](std::string_view json) {
    return api::DeleteTake(session(), Ask<v1::DeleteTakeRequest>(json));
  };
  const auto refused = absl::StatusCode::kFailedPrecondition;
  EXPECT_THAT(erase(R"({"name": "b"})"), FailsWith(refused, "is showing"));
  EXPECT_THAT(erase(R"({"name": "take-1"})"), FailsWith(refused, "--force"));
  Must(erase(R"({"name": "take-1", "force": true})"));
  Must(api::Prune(session(), Ask()));
  Restart(/*drop_checkpoints=*/true);
  EXPECT_EQ(Must(api::ListTakes(session(), Ask())).takes_size(), 1);
  EXPECT_EQ(Status().hash(), hash);
  ASSERT_EQ(Status().markers_size(), 1);
  EXPECT_EQ(Status().markers(0).name(), "early");
}

TEST_F(Takes, ViewsTravelWithTheTakeAndNeverTouchItsValidity) {
  Mode(v1::MODE_PAUSED);
  const auto look = [this](int x) {
    Must(api::RecordView(
        session(),
        Ask<v1::ViewRequest>(fmt::format(
            R"({{"view": {{"camera": {{"position": {{"x": {}}}, "target": {{}}}}}}}})",
            x))));
  };
  look(1);
  look(2);
  Rig::Run(10);
  look(2);
  Seek(305);
  look(3);
  EXPECT_EQ(Ranges(), "valid 0-310");
  const std::string file = Exported();
  EXPECT_EQ(Must(ParseReplay(file)).inputs.size(), 2);
  Must(OpenFile(file, true));
  EXPECT_FALSE(Seek(299).has_view());
  EXPECT_EQ(Seek(305).view().camera().position().x(), 2);
}

TEST_F(Takes, ASavedGameResumesOnAnotherServerWithEqualHashes) {
  const uint64_t end = Status().hash();
  const uint64_t saved = Seek(180).hash();
  Must(Mark(R"({"name": "here"})"));
  Rig other;
  const v1::SessionStatus resumed =
      Must(other.OpenFile(Exported(R"({"saved_game": true})"), false));
  EXPECT_EQ(resumed.tick(), 180);
  EXPECT_EQ(resumed.hash(), saved);
  EXPECT_EQ(resumed.markers(0).name(), "here");
  EXPECT_EQ(other.Run(120).hash(), end);
}

TEST_F(Takes, PlaybackLeapsBackwardsAtSpeedAndStopsAtTheStart) {
  const auto play = [this](const std::string& pace) {
    return api::SetMode(
        session(), Ask<v1::SetModeRequest>(R"({"mode": "playback", "pace": )" +
                                           pace + "}"));
  };
  EXPECT_THAT(play(R"({"speed": 0.1})"), IsBadInput("from 0.125 to 1024"));
  Watcher watcher(*this);
  for (const auto& [pace, goal] :
       {std::pair(R"({"speed": 200, "backwards": true})", 0U),
        std::pair(R"({"fastest": true})", 300U)}) {
    Must(play(pace));
    watcher.Await([goal = goal](const auto& seen) {
      return seen.mode() == v1::MODE_PAUSED && seen.tick() == goal;
    });
    EXPECT_EQ(watcher.status.end_tick(), 300);
  }
  Must(play(R"({"speed": 0.125, "backwards": true})"));
  const auto beat = Must(session().Ask<Beat>(
      {}, [](Workspace& space) { return BeatOf(space, space.mode()); }));
  EXPECT_EQ(beat.period, std::chrono::milliseconds(800));
}

TEST_F(Takes, ACancelledResimulationKeepsItsStatesAndThePlayhead) {
  Rig::Run(60000);
  Mode(v1::MODE_EDIT);
  Seek(77);
  Must(Set("players.1.resources.food", "1"));
  Tick reached = 0;
  EXPECT_THAT(api::Resimulate(session(), Ask<v1::ResimulateRequest>(),
                              [&reached](const v1::Progress& progress) {
                                reached = progress.done();
                                return false;
                              }),
              FailsWith(absl::StatusCode::kCancelled, "states are kept"));
  EXPECT_EQ(Ranges(),
            fmt::format("valid 0-{}, invalid {}-60300", reached, reached + 1));
  EXPECT_EQ(Status().tick(), 77);
}

}  // namespace
}  // namespace retake
