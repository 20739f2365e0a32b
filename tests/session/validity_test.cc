#include "common/replay_file.h"
#include "tests/session/rig.h"

namespace retake {
namespace {

using ::testing::HasSubstr;

constexpr std::string_view kAddCavalry =
    R"({"add": {"entity": {"template": "cavalry", "player": 1, "x": 9, "z": 9}}})";
constexpr std::string_view kRaiseHill =
    R"({"brush": {"tool": "raise", "at": {"x": 64, "z": 64}, "radius": 12,
        "amount": 30}})";

// A take of 300 ticks, in edit mode at tick 100.
class ValidityTest : public ::testing::Test, protected Rig {
 protected:
  ValidityTest() {
    Mode(v1::MODE_PAUSED);
    Charge();
    Rig::Run(300);
    Seek(100);
    Mode(v1::MODE_EDIT);
  }

  v1::SessionStatus Record(Tick ticks) { return Rig::Run(ticks); }
  void Accept() { Must(api::Accept(session(), Ask())); }
};

TEST_F(ValidityTest, UnreadStaticDataInvalidatesNothingAndChangesNoHash) {
  const uint64_t hash = Status().hash();
  Must(Set("info.instructions", "\"Hold the ford.\""));
  Must(Set("templates.cavalry.speed", "1"));
  Must(Set("templates.archer.look.name", "\"Bowman\""));
  Must(Set("players.1.name", "\"Blue\""));
  EXPECT_EQ(Ranges(), "valid 0-300");
  EXPECT_EQ(Status().hash(), hash);
}

TEST_F(ValidityTest, DataThatInitReadsInvalidatesEverythingAndNamesTheEdit) {
  Must(Set("info.name", "\"Harmless\""));
  Must(Set("players.1.resources.food", "500"));
  EXPECT_EQ(Ranges(), "invalid 0-300");
  const v1::Range range = Status().ranges(0);
  ASSERT_EQ(range.reasons_size(), 1);
  EXPECT_EQ(range.reasons(0).edit(), "set players.1.resources.food");
  EXPECT_EQ(range.reasons(0).author(), "ann");
}

TEST_F(ValidityTest, AnInterventionReplacesItsTickAndInvalidatesWhatFollows) {
  const uint64_t before = Status().hash();
  Must(Edit(kAddCavalry, v1::SCOPE_NOW));
  EXPECT_EQ(Ranges(), "valid 0-100, invalid 101-300");
  EXPECT_NE(Status().hash(), before);
  EXPECT_FALSE(Status().dirty());
  EXPECT_THAT(Status().ranges(1).reasons(0).edit(), HasSubstr("add cavalry"));
}

TEST_F(ValidityTest, DataFirstReadLaterInvalidatesOnlyFromThere) {
  Must(Edit(kAddCavalry, v1::SCOPE_NOW));
  Resimulate();
  Must(Set("templates.cavalry.speed", "1"));
  EXPECT_EQ(Ranges(), "valid 0-100, invalid 101-300");
}

TEST_F(ValidityTest, UndoAndRedoTurnItGreenWithNoSimulation) {
  const uint64_t before = Status().hash();
  Must(Edit(kRaiseHill));
  EXPECT_EQ(Ranges(), "invalid 0-300");
  EXPECT_EQ(Resimulate().tick(), 100);
  EXPECT_EQ(Ranges(), "valid 0-300");
  Seek(0);
  game().ticks_stepped = 0;
  Undo();
  EXPECT_EQ(Ranges(), "valid 0-300");
  Must(api::Redo(session(), Ask()));
  EXPECT_EQ(Ranges(), "valid 0-300");
  EXPECT_EQ(game().ticks_stepped, 0);
  Undo();
  EXPECT_EQ(Seek(100).hash(), before);
}

TEST_F(ValidityTest, ValuesCountAndNotRevisionNumbers) {
  Must(Set("players.1.resources.food", "500"));
  Must(Set("players.1.resources.food", "300"));
  EXPECT_EQ(Ranges(), "valid 0-300");
  EXPECT_FALSE(Status().dirty());
}

TEST_F(ValidityTest, TicksPlayedUnderAnUndoneEditStayInvalid) {
  Seek(300);
  Must(Set("templates.spearman.speed", "1"));
  Record(20);
  Mode(v1::MODE_EDIT);
  Undo();
  EXPECT_EQ(Ranges(), "valid 0-300, invalid 301-320");
  EXPECT_EQ(Status().ranges(1).reasons(0).edit(),
            "undo set templates.spearman.speed");
}

TEST_F(ValidityTest, AnAcceptanceOutlivesHarmlessEditsOnly) {
  Must(Edit(kRaiseHill));
  Accept();
  Must(Set("info.name", "\"Harmless\""));
  Seek(300);
  Record(20);
  EXPECT_EQ(Ranges(), "acceptable 0-320");
  Mode(v1::MODE_EDIT);
  Seek(200);
  Must(Edit(kAddCavalry, v1::SCOPE_NOW));
  Restart();
  EXPECT_EQ(Ranges(), "acceptable 0-200, invalid 201-320");
  Must(Set("templates.archer.speed", "1"));
  EXPECT_EQ(Ranges(), "invalid 0-320");
}

TEST_F(ValidityTest, ResimulatingFromAnAcceptedStateReplacesOnlyWhatFollows) {
  Must(Edit(kRaiseHill));
  const uint64_t accepted = Seek(50).hash();
  const uint64_t stale = Seek(300).hash();
  Resimulate(R"({"from_tick": 50})");
  EXPECT_EQ(Ranges(), "invalid 0-49, acceptable 50-300");
  EXPECT_NE(Status().hash(), stale);
  EXPECT_EQ(Seek(50).hash(), accepted);
}

TEST_F(ValidityTest, ResimulatingByHandForksAtTheLastValidState) {
  Must(Edit(kAddCavalry, v1::SCOPE_NOW));
  Seek(250);
  const v1::SessionStatus status = Resimulate(R"({"manual": true})");
  EXPECT_EQ(status.take(), "take-2");
  EXPECT_EQ(status.tick(), 100);
  EXPECT_EQ(status.mode(), v1::MODE_PAUSED);
  EXPECT_EQ(Ranges(), "valid 0-100");
}

TEST_F(ValidityTest, AForkCopiesEarlierOrdersAndInterventionsUpToItsTick) {
  Seek(0);
  Must(Edit(kAddCavalry, v1::SCOPE_NOW));
  Mode(v1::MODE_PAUSED);
  Record(10);
  const auto file =
      Must(api::Export(session(), Ask<v1::ExportRequest>(), nullptr));
  const Replay replay = Must(ParseReplay(file.content));
  ASSERT_EQ(replay.inputs.size(), 1);
  EXPECT_TRUE(replay.inputs[0].has_intervention());
  EXPECT_EQ(replay.hashes[0], Seek(0).hash());

  // Undo takes the intervention out of both takes.
  Mode(v1::MODE_EDIT);
  Undo();
  EXPECT_EQ(Ranges(), "valid 0-0, invalid 1-10");
  Must(api::SwitchTake(session(),
                       Ask<v1::TakeRequest>(R"({"name": "take-1"})")));
  EXPECT_EQ(Ranges(), "valid 0-300");
}

TEST_F(ValidityTest, ExportRefusesDoubtfulStatesUnlessToldToResimulate) {
  Must(Edit(kRaiseHill));
  Accept();
  EXPECT_THAT(api::Export(session(), Ask<v1::ExportRequest>(), nullptr),
              FailsWith(absl::StatusCode::kFailedPrecondition, "--resimulate"));
  const auto file = Must(api::Export(
      session(), Ask<v1::ExportRequest>(R"({"resimulate": true})"), nullptr));
  const uint64_t last = Seek(300).hash();
  const v1::SessionStatus opened = Must(OpenFile(file.content, true));
  EXPECT_EQ(opened.tick(), 0);
  EXPECT_EQ(opened.notice(), "");
  EXPECT_EQ(Ranges(), "valid 0-300");
  EXPECT_EQ(Seek(300).hash(), last);
}

TEST_F(ValidityTest, AnotherRulesVersionKeepsTheRecordingAndSimulatesAfresh) {
  const uint64_t last = Seek(300).hash();
  Seek(0);
  RestartAndRedescribe().mutable_rules()->set_version(99);
  EXPECT_THAT(Status().notice(), HasSubstr("under version 99"));
  EXPECT_EQ(Ranges(), "valid 0-0, invalid 1-300");
  EXPECT_EQ(Seek(300).hash(), last);
  EXPECT_EQ(Ranges(), "valid 0-300");
}

}  // namespace
}  // namespace retake
