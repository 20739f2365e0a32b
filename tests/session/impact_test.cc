#include <thread>

#include "common/json/writer.h"
#include "common/status.h"
#include "tests/session/watcher.h"

namespace retake {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::StartsWith;

std::string BrushAt(std::string_view tool, int x, int z) {
  return fmt::format(R"({{"brush": {{"tool": "{}", "at": {{"x": {}, "z": {}}},
                         "radius": 12, "amount": 40, "ground": "lava"}}}})",
                     tool, x, z);
}

// Player 1 marches at tick 100 and wins a fight; the take has 900 ticks.
class Impact : public ::testing::Test, protected Rig {
 protected:
  Impact() {
    Must(Set("victory", "\"conquest\""));
    for (const char* weak : {"b0", "b1", "b2", "b3"}) {
      Must(Set(fmt::format("entities.{}.health", weak), "5"));
    }
    Must(Set("regions.middle",
             R"({"x": 64, "z": 64, "width": 8, "depth": 128})"));
    Must(Set("triggers.halfway",
             R"({"conditions": [{"enter": {"region": "middle"}}],
        "effects": [{"objective": {"name": "go", "state": "done"}}]})"));
    Mode(v1::MODE_PAUSED);
    Rig::Run(100);
    Charge();
    Rig::Run(800);
    Mode(v1::MODE_EDIT);
  }

  v1::ImpactReports Reports(std::string_view json) {
    return Must(
               api::GetImpact(session(), Ask<v1::ImpactRequest>(json), nullptr))
        .impact();
  }
  v1::ImpactReport Check() { return Reports("{}").takes(0); }

  static std::vector<std::string> Lines(const v1::ImpactReport& report) {
    std::vector<std::string> lines;
    for (const v1::Consequence& line : report.changes()) {
      lines.push_back(line.kind() + ": " + line.text());
    }
    return lines;
  }
  v1::AuditReport Audit() {
    return Must(api::Audit(session(), Ask(), nullptr)).audit();
  }
  v1::StorageReport Storage() { return Must(api::Prune(session(), Ask())); }
};

TEST_F(Impact, AHillThatNobodyWalksOverClearsItselfWithNoChangeOnScreen) {
  Must(Edit(BrushAt("raise", 0, 0)));
  const uint64_t shown = Status().hash();
  const v1::ImpactReport report = Check();
  EXPECT_FALSE(report.has_first_difference());
  EXPECT_THAT(Lines(report), ElementsAre());
  Restart();
  EXPECT_EQ(Ranges(), "valid 0-900");
  EXPECT_EQ(Status().hash(), shown);
}

TEST_F(Impact, AHillOnTheWayIsGreenUntilItIsMetAndGivesBothTrails) {
  Must(Edit(BrushAt("raise", 64, 64)));
  const v1::ImpactReport report = Check();
  EXPECT_EQ(report.first_difference(), 101);
  EXPECT_EQ(Ranges(), "valid 0-100, invalid 101-900");
  EXPECT_EQ(Status().check().first_difference(), 101);
  EXPECT_THAT(report.first_fields(0), StartsWith("entities."));
  const v1::Consequence& path = *report.changes().rbegin();
  EXPECT_THAT(path.text(), StartsWith("4 units go another way"));
  EXPECT_EQ(path.old_trails(0).entity(), path.new_trails(0).entity());
  EXPECT_NE(ToJson(path.old_trails(0)), ToJson(path.new_trails(0)));
}

TEST_F(Impact, LavaUnderTheArmyIsReportedWorstFirst) {
  Must(Edit(BrushAt("paint", 12, 64)));
  const v1::ImpactReport report = Check();
  EXPECT_EQ(report.first_difference(), 1);
  const std::vector<std::string> lines = Lines(report);
  EXPECT_EQ(lines.at(0), "winner: player 1 is defeated at 0:04, unlike before");
  EXPECT_EQ(lines.at(4),
            "death: player 1 loses 4 units by 0:04 that survived before (2 "
            "archer, 2 spearman; burnt by lava)");
  EXPECT_EQ(report.changes(4).tick(), 34);
  EXPECT_EQ(report.changes(4).at().x(), 12);
  EXPECT_THAT(
      lines,
      Contains(StartsWith("objective: the objective 'go' is never done")));
  EXPECT_THAT(
      lines,
      Contains(StartsWith("trigger: the trigger 'halfway' never fires")));
  EXPECT_THAT(
      lines,
      Contains(StartsWith(
          "order_skipped: skipped from 0:10 on: player 1's orders to 4")));
  EXPECT_THAT(lines, Contains(StartsWith("death: player 2 keeps 4 units")));
}

TEST_F(Impact, NamesTheTriggerWhoseEffectIsNowSkipped) {
  Must(Set("triggers.help",
           R"({"conditions": [{"time": {"tick": 5}}], "effects": [
      {"spawn": {"template": "archer", "player": 9, "x": 9, "z": 9}}]})"));
  EXPECT_THAT(Lines(Check()),
              Contains(HasSubstr(
                  "1 effect of the trigger 'help' (there is no player 9)")));
}

TEST_F(Impact, AnUndoneExperimentDoesNotComeBackWithTheNextEdit) {
  for (const v1::Scope scope : {v1::SCOPE_SCENARIO, v1::SCOPE_NOW}) {
    Seek(0);
    Must(Edit(BrushAt("paint", 12, 64), scope));
    Resimulate();
    Undo();
    Must(Edit(BrushAt("raise", 0, 0)));
    EXPECT_FALSE(Check().has_first_difference());
    Storage();
  }
  // Nor are the hills that have been cleared blamed for what comes later.
  Must(Set("players.1.resources.food", "1"));
  EXPECT_EQ(Status().ranges(0).reasons_size(), 1);
}

TEST_F(Impact, AScriptThatNowFailsIsTheFirstLine) {
  Must(Set("triggers.bad", R"js({"conditions": [{"time": {"tick": 70}}],
                               "effects": [{"script": {"source": "nope()"}}]})js"));
  EXPECT_THAT(
      Lines(Check()),
      ElementsAre(StartsWith("error: the game stops at 0:07: trigger 'bad'")));
  EXPECT_EQ(Ranges(), "valid 0-70, invalid 71-900");
}

TEST_F(Impact, TheCheckRunsByItselfAfterAnEdit) {
  options.auto_check = true;
  Restart();
  Watcher watcher(*this);
  Must(Edit(BrushAt("paint", 12, 64)));
  Undo();
  Must(Edit(BrushAt("raise", 0, 0)));
  const uint64_t revision = Status().revision();
  watcher.Await([revision](const auto& seen) {
    return seen.revision() == revision && seen.check().finished();
  });
  EXPECT_EQ(Ranges(), "valid 0-900");
}

TEST_F(Impact, EditsAndSeeksThatRaceTheCheckLeaveOnlyTrueStatesValid) {
  std::jthread editor([this] {
    for (int i = 0; i < 20; ++i) {
      Must(Edit(BrushAt(i % 4 == 3 ? "paint" : "raise", i * 6, i * 3)));
      Seek(i * 45);
    }
  });
  for (int i = 0; i < 10; ++i) Check();
  editor.join();
  Check();
  const v1::AuditReport audit = Audit();
  EXPECT_GT(audit.ticks_checked(), 0);
  EXPECT_EQ(audit.faults_size(), 0);
}

TEST_F(Impact, AllTakesSaysWhichOnesAnEditChangedAndTwoCanBeCompared) {
  Must(api::ForkTake(session(),
                     Ask<v1::ForkRequest>(R"({"name": "idle", "tick": 50})")));
  Rig::Run(850);
  Mode(v1::MODE_EDIT);
  const v1::ImpactReport compared =
      Must(api::CompareTakes(session(),
                             Ask<v1::CompareRequest>(
                                 R"({"before": "take-1", "after": "idle"})"),
                             nullptr))
          .impact()
          .takes(0);
  EXPECT_EQ(compared.first_difference(), 101);
  EXPECT_THAT(Lines(compared),
              Contains(StartsWith("winner: player 1 never wins")));

  Must(Edit(BrushAt("paint", 64, 64)));
  const v1::ImpactReports reports = Reports(R"({"all_takes": true})");
  EXPECT_GT(reports.takes(0).first_difference(), 101);
  EXPECT_EQ(reports.takes(1).take(), "idle");
  EXPECT_FALSE(reports.takes(1).has_first_difference());
}

TEST_F(Impact, AnAuditFindsAndRepairsAPlantedCheckpoint) {
  EXPECT_EQ(Audit().ticks_checked(), 901);
  const uint64_t segment =
      Must(session().Ask<uint64_t>({}, [](Workspace& space) {
        return space.timeline.segments().all().begin()->first;
      }));
  checkpoints().Put(segment, 333,
                    checkpoints().Find(segment, 0, 0).value().state);
  const v1::AuditReport report = Audit();
  ASSERT_EQ(report.faults_size(), 1);
  EXPECT_EQ(report.faults(0).tick(), 333);
  EXPECT_EQ(Audit().faults_size(), 0);
}

TEST_F(Impact, AnExportIsTrueFromTickZeroDespiteAPlantedCheckpoint) {
  const auto exported = [this] {
    return Must(api::Export(
                    session(),
                    Ask<v1::ExportRequest>(R"({"checkpoint_interval": 111})"),
                    nullptr))
        .content;
  };
  const std::string before = exported();
  const uint64_t segment =
      Must(session().Ask<uint64_t>({}, [](Workspace& space) {
        return space.timeline.segments().all().begin()->first;
      }));
  checkpoints().Put(segment, 333,
                    checkpoints().Find(segment, 0, 0).value().state);
  Restart();
  EXPECT_TRUE(exported() == before);
}

TEST_F(Impact, AnAuditDropsStatesThatAnUnloggedReadLeftGreen) {
  game().unlogged = "templates.spearman";
  Must(Set("seed", "5"));
  Must(Set("players.1.resources.food", "1"));
  Resimulate();
  Must(Set("templates.spearman.speed", "1"));
  EXPECT_EQ(Ranges(), "valid 0-900");
  EXPECT_THAT(Audit().faults(0).text(),
              HasSubstr("shown as valid but are not"));
  EXPECT_EQ(Ranges(), "valid 0-100, invalid 101-900");
}

TEST_F(Impact, PruningKeepsWhatUndoOrRedoCanShowAndNothingElse) {
  Must(Edit(BrushAt("raise", 64, 64)));
  Resimulate();
  Undo();
  EXPECT_EQ(Storage().chains(), 2);
  Must(Set("info.name", "\"Redo is gone\""));
  const v1::StorageReport left = Storage();
  EXPECT_EQ(left.chains(), 1);
  EXPECT_EQ(left.segments(), 1);
  EXPECT_EQ(Ranges(), "valid 0-900");
}

TEST_F(Impact, PruningKeepsStatesWhoseValuesWereTypedInAgain) {
  Must(Set("players.1.resources.food", "1"));
  Resimulate();
  Undo();
  Must(Set("players.1.resources.food", "1"));
  Must(Set("players.1.resources.food", "2"));
  Storage();
  Undo();
  EXPECT_EQ(Ranges(), "valid 0-900");
}

TEST_F(Impact, PruningLeavesStatesForTheNextEditToBeComparedWith) {
  Must(Edit(BrushAt("raise", 0, 0)));
  Mode(v1::MODE_DESIGN);
  Mode(v1::MODE_PAUSED);
  Rig::Run(50);
  Mode(v1::MODE_EDIT);
  Undo();
  Check();
  Must(Set("info.name", "\"Redo is gone\""));
  Storage();
  Must(Edit(BrushAt("paint", 12, 64)));
  EXPECT_EQ(Check().first_difference(), 1);
}

TEST_F(Impact, RevisionsBeyondEveryUndoAndSegmentAreForgotten) {
  Mode(v1::MODE_DESIGN);
  Must(api::DeleteTake(session(), Ask<v1::DeleteTakeRequest>(
                                      R"({"name": "take-1", "force": true})")));
  for (int i = 1; i <= 1100; ++i) Must(Set("seed", std::to_string(i)));
  const v1::StorageReport left = Storage();
  EXPECT_EQ(left.revisions(), 1001);
  EXPECT_EQ(left.segments(), 0);
  Restart();
  Undo();
  EXPECT_EQ(Get("seed"), "1099");
}

}  // namespace
}  // namespace retake
