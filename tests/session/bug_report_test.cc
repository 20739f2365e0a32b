// A player's replay in a designer's session, and what its file carries.
#include "common/replay_file.h"
#include "common/scenario_file.h"
#include "tests/session/rig.h"
#include "tests/session/true_replay.h"

namespace retake {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

constexpr std::string_view kLavaOnTheWay =
    R"({"brush": {"tool": "paint", "ground": "lava", "radius": 12, "at": {"x": 64, "z": 64}}})";

// The player charges at tick 20, and plays to tick 400.
class BugReport : public ::testing::Test, protected Rig {
 protected:
  BugReport() {
    player_.Mode(v1::MODE_PAUSED);
    player_.Run(20);
    player_.Charge();
    player_.Run(380);
    report_ = ReplayOf(player_);
  }

  static Replay ReplayOf(Rig& rig, std::string_view json = "{}") {
    return Must(
        ParseReplay(Must(api::Export(rig.session(),
                                     rig.Ask<v1::ExportRequest>(json), nullptr))
                        .content));
  }
  api::StatusResult Add(
      std::string_view json = R"({"file_name": "inbox/bug.retake"})") {
    return OpenFile(Must(SerializeReplay(report_)), false, json);
  }
  v1::ImpactReport Impact() {
    return Must(api::GetImpact(session(), Ask<v1::ImpactRequest>(), nullptr))
        .impact()
        .takes(0);
  }
  v1::TakeList Takes() { return Must(api::ListTakes(session(), Ask())); }
  std::vector<std::string> Reasons() {
    std::vector<std::string> reasons;
    const v1::SessionStatus status = Status();
    for (const v1::Reason& reason : status.ranges().rbegin()->reasons()) {
      reasons.push_back(reason.author() + ": " + reason.edit());
    }
    return reasons;
  }
  static absl::Status Note(Rig& rig, std::string_view json) {
    return api::SetNotes(rig.session(), rig.Ask<v1::NotesRequest>(json))
        .status();
  }
  // Leaves the session with the lava, and no memory of the player's scenario.
  void MoveOn() {
    Must(Edit(kLavaOnTheWay));
    Must(OpenFile(Must(api::Save(session(), Ask())).content, true));
  }

  Rig player_;
  Replay report_;
};

TEST_F(BugReport, JoinsASessionThatHasMovedOnAndLeavesItsWorkAlone) {
  Must(Edit(kLavaOnTheWay));
  const v1::SessionStatus before = Status();
  const v1::SessionStatus joined = Must(Add());
  EXPECT_EQ(joined.take(), "bug");
  EXPECT_EQ(joined.mode(), v1::MODE_PAUSED);
  EXPECT_EQ(joined.revision(), before.revision());
  EXPECT_TRUE(joined.dirty());
  EXPECT_EQ(joined.notice(), "");
  EXPECT_EQ(Ranges(), "invalid 0-400");
  EXPECT_THAT(Reasons(),
              ElementsAre(AllOf(HasSubstr("ann: "), HasSubstr("lava"))));

  const v1::ImpactReport impact = Impact();
  EXPECT_GT(impact.first_difference(), 20);
  EXPECT_THAT(impact.changes(0).text(), HasSubstr("player 1"));
  Mode(v1::MODE_EDIT);
  game().ticks_stepped = 0;
  Undo();
  EXPECT_EQ(Ranges(), "valid 0-400");
  EXPECT_EQ(game().ticks_stepped, 0);
  EXPECT_EQ(Seek(400).hash(), report_.hashes.back());
}

TEST_F(BugReport, OfAScenarioThatTheSessionNeverHadOutlastsARestart) {
  MoveOn();
  Must(Add());
  EXPECT_EQ(Must(Add()).take(), "bug-2");
  const uint64_t shown = Seek(400).hash();
  Must(api::DeleteTake(session(),
                       Ask<v1::DeleteTakeRequest>(R"({"name": "bug"})")));
  Must(api::Prune(session(), Ask()));
  Restart(/*drop_checkpoints=*/true);
  EXPECT_EQ(Ranges(), "invalid 0-400");
  EXPECT_THAT(Reasons(),
              ElementsAre(": the replay's scenario differs in terrain"));
  EXPECT_EQ(Seek(400).hash(), shown);

  const Tick differs = Impact().first_difference();
  EXPECT_EQ(Ranges(),
            fmt::format("valid 0-{}, invalid {}-400", differs - 1, differs));
  EXPECT_THAT(Must(api::Audit(session(), Ask(), nullptr)).audit().faults(),
              IsEmpty());
  EXPECT_NE(Resimulate().hash(), shown);
  EXPECT_EQ(Ranges(), "valid 0-400");
}

TEST_F(BugReport, IsInDoubtOnlyFromTheFirstReadOfWhatDiffers) {
  const std::string trigger =
      R"({"conditions": [{"time": {"tick": 100}}], "effects": [{"objective": {"name": "go", "state": "STATE"}}]})";
  const auto with_state = [&trigger](const char* state) {
    return std::string(trigger).replace(trigger.find("STATE"), 5, state);
  };
  player_.Mode(v1::MODE_EDIT);
  Must(player_.Set("triggers.late", with_state("done")));
  report_ = ReplayOf(player_, R"({"resimulate": true})");
  Must(Set("triggers.late", with_state("failed")));
  Must(Set("info.instructions", R"("Never read.")"));
  Must(Add());
  EXPECT_THAT(Ranges(),
              testing::MatchesRegex("valid 0-(99|100), invalid 10[01]-400"));
  EXPECT_THAT(Reasons(), ElementsAre(HasSubstr("differs in triggers.late")));
}

TEST_F(BugReport, ItsHashesAndCheckpointsAreNeverBelieved) {
  const std::vector<uint64_t> truth = report_.hashes;
  report_.hashes[300] ^= 1;
  report_.checkpoints.back().set_state("forged");
  report_.cut_short = true;
  EXPECT_THAT(Must(Add()).notice(),
              AllOf(HasSubstr("cut short"), HasSubstr("from tick 300")));
  EXPECT_EQ(Seek(400).hash(), truth.back());
  EXPECT_EQ(ReplayOf(*this).hashes, truth);

  report_.header.mutable_rules()->set_version(999);
  EXPECT_THAT(Must(Add()).notice(), HasSubstr("rules version 999"));
}

TEST_F(BugReport, ThatFailsTheGameOpensAsFarAsItGets) {
  game().crash_tick = 250;
  EXPECT_THAT(Must(Add()).notice(), HasSubstr("tick 250 (0:25): planted"));
  EXPECT_EQ(Ranges(), "valid 0-250, invalid 251-400");
}

TEST_F(BugReport, ARetryAddsItOnceAndAFailedWriteNotAtAll) {
  MoveOn();
  caller.set_request_id("once");
  store().full = true;
  EXPECT_FALSE(Add().ok());
  store().full = false;
  EXPECT_THAT(Takes().takes(), IsEmpty());
  Must(Add());
  Restart();
  Must(Add());
  EXPECT_EQ(Takes().takes_size(), 1);
  EXPECT_EQ(Ranges(), "invalid 0-400");
}

TEST_F(BugReport, JoinsAnotherScenarioOrReplacesItsOwnOnlyWhenToldTo) {
  constexpr std::string_view kAlways =
      R"({"file_name": "bug", "joining": "always"})";
  Must(Edit(Hill(0)));
  EXPECT_THAT(Add(R"({"file_name": "bug", "joining": "never"})"),
              IsRefusal("unsaved work"));
  EXPECT_THAT(OpenFile(SerializeScenario(Skirmish()), false, kAlways),
              IsBadInput("only a replay"));
  Must(OpenFile("", true, R"({"blank": {"tiles": 48, "players": 1}})"));
  Must(Edit(Hill(0)));
  EXPECT_THAT(Add(), IsRefusal("unsaved work"));
  EXPECT_TRUE(Must(Add(kAlways)).dirty());
  EXPECT_EQ(Seek(400).notice(), "");
  EXPECT_EQ(Ranges(), "invalid 0-400");
  Resimulate();
  EXPECT_EQ(Ranges(), "valid 0-400");
}

TEST_F(BugReport, CarriesItsMarkersNoteAndExpectationsBothWays) {
  Must(api::SetMarker(
      player_.session(),
      player_.Ask<v1::MarkerRequest>(R"({"name": "here", "tick": 90})")));
  Must(Note(
      player_,
      R"json({"note": "They <b>stop</b>", "add_expectations": ["always alive(a0)", "tick > 5"]})json"));
  report_ = ReplayOf(player_);
  EXPECT_EQ(Must(Add()).markers(0).tick(), 90);
  EXPECT_EQ(Takes().takes(0).note(), "They <b>stop</b>");

  EXPECT_THAT(
      Note(*this, R"({"note": "lost", "add_expectations": ["always ("]})"),
      IsBadInput("column"));
  EXPECT_FALSE(Note(*this, R"({"remove_expectations": ["tick > 6"]})").ok());
  Must(Note(
      *this,
      R"({"add_expectations": ["tick > 7"], "remove_expectations": ["tick > 5"]})"));
  Restart();
  EXPECT_THAT(OpenFile(SerializeScenario(Skirmish()), false),
              IsRefusal("the take 'bug'"));
  Must(api::ForkTake(session(), Ask<v1::ForkRequest>()));
  const v1::ReplayHeader header = ReplayOf(*this).header;
  EXPECT_EQ(header.note(), "They <b>stop</b>");
  EXPECT_THAT(header.expectations(),
              ElementsAre("always alive(a0)", "tick > 7"));

  report_.header.set_note(std::string(70'000, 'x'));
  EXPECT_THAT(Add(), IsBadInput("note has at most"));
}

TEST_F(BugReport, AnExportHoldsTrueCheckpointsThatSplitItEvenly) {
  const auto ticks = [this](std::string_view json) {
    std::vector<Tick> found;
    for (const auto& checkpoint : ReplayOf(player_, json).checkpoints)
      found.push_back(checkpoint.tick());
    return found;
  };
  EXPECT_THAT(ticks("{}"), ElementsAre(400));
  EXPECT_THAT(ticks(R"({"checkpoint_interval": 0})"), IsEmpty());
  EXPECT_THAT(ticks(R"({"checkpoint_interval": 150})"),
              ElementsAre(150, 300, 400));
  player_.Run(600);
  EXPECT_THAT(ticks("{}"), ElementsAre(333, 666, 1000));
  player_.Run(7000);
  EXPECT_THAT(ticks("{}"), AllOf(testing::SizeIs(16), testing::Contains(500)));

  player_.Mode(v1::MODE_EDIT);
  Must(player_.Edit(Hill(0), v1::SCOPE_NOW));
  ExpectTrue(ReplayOf(player_));
}

}  // namespace
}  // namespace retake
