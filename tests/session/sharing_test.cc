#include <vector>

#include "common/error_detail.h"
#include "common/json/writer.h"
#include "common/scenario_file.h"
#include "common/scene_lookup.h"
#include "tests/session/watcher.h"

namespace retake {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;

std::string MoveTo(int x) {
  return fmt::format(
      R"({{"update": {{"id": "{}", "to": {{"x": {}, "z": 20}}}}}})",
      Hex(IdOfNamed("a0")), x);
}

int MetresEast(const v1::Scene& scene) {
  return scene.entities().x(RowOf(scene.entities(), IdOfNamed("a0")).value()) /
         1000;
}

// Ann acts, and Bo watches.
class Sharing : public ::testing::Test, public Rig {
 protected:
  using Rig::Run;

  Sharing() { Rewatch(); }

  void Rewatch() {
    caller.set_user("bo");
    bo_.emplace(*this);
    caller.set_user("ann");
  }
  Watcher& Bo() {
    bo_.value().CatchUp(*this);
    return bo_.value();
  }
  void Begin(std::string_view json = R"({"interaction": "drag"})") {
    Must(api::BeginInteraction(session(),
                               Ask<v1::BeginInteractionRequest>(json)));
  }
  absl::Status Update(const std::string& edit, int keep = 0) {
    auto request = Ask<v1::UpdateInteractionRequest>(
        R"({"interaction": "drag", "edits": [)" + edit + "]}");
    request.set_keep(keep);
    return api::UpdateInteraction(session(), request).status();
  }
  absl::Status Drag(int x) { return Update(R"({"world": )" + MoveTo(x) + "}"); }
  absl::Status Commit() {
    return api::CommitInteraction(session(), Ask<v1::InteractionRequest>(
                                                 R"({"interaction": "drag"})"))
        .status();
  }
  v1::Snapshot SeekAlone(std::string_view json) {
    return Must(
        api::SeekPrivately(session(), Ask<v1::PrivateSeekRequest>(json)));
  }
  std::vector<std::string> Log(std::string_view json = "{}") {
    std::vector<std::string> lines;
    const v1::ChangeLog log =
        Must(api::ListChanges(session(), Ask<v1::ChangesRequest>(json)));
    for (const v1::ChangeLog::Entry& entry : log.entries()) {
      lines.push_back(fmt::format("{} {}: {}", entry.number(), entry.author(),
                                  entry.text()));
    }
    return lines;
  }

  std::optional<Watcher> bo_;
};

TEST_F(Sharing, OthersSeeADragLiveAndItMakesOneUndoStep) {
  Begin(R"({"interaction": "drag", "label": "move the guard"})");
  for (const int x : {20, 30, 40}) {
    Must(Drag(x));
    EXPECT_EQ(MetresEast(Bo().scene.value()), x);
  }
  EXPECT_EQ(Bo().status.members(0).doing(), "move the guard");
  EXPECT_FALSE(Bo().status.dirty());
  EXPECT_THAT(Drag(9999), IsBadInput("9999"));
  EXPECT_EQ(MetresEast(Scene()), 12);
  Must(Commit());
  EXPECT_EQ(MetresEast(Scene()), 40);
  EXPECT_THAT(Bo().status.members(0).interaction(), IsEmpty());
  EXPECT_EQ(Undo().reverted(), "move the guard");
  EXPECT_EQ(MetresEast(Bo().scene.value()), 12);
}

TEST_F(Sharing, AStrokeKeepsItsDabsAndARepeatedUpdateAddsNone) {
  Begin();
  for (const int keep : {0, 1, 1, 2}) {
    Must(Update(R"({"world": )" + Hill(40) + "}", keep));
  }
  EXPECT_THAT(Update("", 4), IsBadInput("has 3 edits"));
  const std::string shown = ToJson(Bo().scene.value());
  Must(Commit());
  EXPECT_EQ(ToJson(Scene()), shown);
  EXPECT_EQ(Scene().terrain().heights(10) - Scene().terrain().heights(0), 3000);
}

TEST_F(Sharing, PlayFirstCancelsAnOpenDragOrField) {
  const std::string authored = ToJson(Scene());
  const uint64_t untouched = Mode(v1::MODE_PAUSED).hash();
  for (const std::string& edit :
       {R"({"world": )" + MoveTo(50) + "}",
        std::string(
            R"({"set": {"path": "entities.a0.health", "json": "1"}})")}) {
    Mode(v1::MODE_DESIGN);
    Begin();
    Must(Update(edit));
    EXPECT_NE(ToJson(Bo().scene.value()), authored);
    caller.set_user("bo");
    EXPECT_EQ(Mode(v1::MODE_PLAY).hash(), untouched);
    caller.set_user("ann");
    EXPECT_EQ(MetresEast(Bo().scene.value()), 12);
    Mode(v1::MODE_DESIGN);
    EXPECT_THAT(Commit(), IsRefusal("cancelled by a change of mode"));
    EXPECT_EQ(ToJson(Bo().scene.value()), authored);
    EXPECT_EQ(Status().revision(), 1);
  }
}

TEST_F(Sharing, AFrameThatShowsADragIsNeverCalledValid) {
  Mode(v1::MODE_PAUSED);
  Run(10);
  for (const char* scope : {"now", "scenario"}) {
    Mode(v1::MODE_EDIT);
    Begin(fmt::format(R"({{"interaction": "drag", "scope": "{}"}})", scope));
    Must(Drag(50));
    EXPECT_EQ(MetresEast(Bo().scene.value()), 50);
    EXPECT_EQ(Bo().status.tick_status(), v1::TICK_STATUS_INVALID);
    Mode(v1::MODE_PAUSED);
    EXPECT_EQ(MetresEast(Bo().scene.value()), 12);
    EXPECT_EQ(Bo().status.tick_status(), v1::TICK_STATUS_VALID);
  }
}

TEST_F(Sharing, ADisconnectATimeoutOrASeekCancelsAnInteraction) {
  const auto ann_is_idle = [](const v1::SessionStatus& status) {
    return status.members(0).interaction().empty();
  };
  std::optional<Watcher> ann(std::in_place, *this);
  Begin();
  Must(Drag(50));
  ASSERT_FALSE(ann_is_idle(Bo().status));
  ann.reset();
  bo_.value().Await(ann_is_idle);
  EXPECT_EQ(MetresEast(Bo().scene.value()), 12);
  EXPECT_THAT(Commit(), IsRefusal("disconnect"));

  Mode(v1::MODE_PAUSED);
  Run(10);
  Mode(v1::MODE_EDIT);
  Begin(R"({"interaction": "drag", "scope": "now"})");
  Seek(5);
  EXPECT_THAT(Drag(50), IsRefusal("the playhead moved"));

  options.interaction_timeout = std::chrono::milliseconds(1);
  Restart();
  Rewatch();
  Begin();
  Bo().Await(ann_is_idle);
  EXPECT_EQ(DetailOf(Commit()).ended_interaction(), "drag");
  EXPECT_THAT(Commit(), IsRefusal("timed out"));
}

TEST_F(Sharing, ARefusalSaysWhoChangedOrRemovedTheSubject) {
  for (const auto& [path, json] :
       {std::pair("entities.a0.x", "70"), {"entities.a0", "null"}}) {
    Begin();
    Must(Drag(50));
    caller.set_user("bo");
    Must(Set(path, json));
    caller.set_user("ann");
    const absl::Status refused = Commit();
    EXPECT_THAT(refused, IsConflict("'bo' has changed entities."));
    EXPECT_EQ(DetailOf(refused).collision().revision(), Status().revision());
    EXPECT_EQ(ToJson(Bo().scene.value()), ToJson(Scene()));
  }
}

TEST_F(Sharing, UndoKeepsAValueThatAnotherHasSetAgainAndCanSkipIt) {
  Must(Set("seed", "77"));
  Must(Set("info.name", R"("Ford")"));
  caller.set_user("bo");
  Must(Set("info.name", R"("Bridge")"));
  Must(Set("info.name", R"("Ford")"));
  caller.set_user("ann");
  EXPECT_THAT(api::Undo(session(), Ask()), IsConflict("'bo' has changed"));
  EXPECT_THAT(Status().actions(v1::ACTION_UNDO - 1).why_not(),
              testing::HasSubstr("'bo' has changed"));
  Must(api::SkipUndo(session(), Ask()));
  EXPECT_EQ(Undo().reverted(), "set seed");
  EXPECT_EQ(Get("info.name"), R"("Ford")");
}

TEST_F(Sharing, APrivatePlayheadIsReadOnlyAndMovesNobodyElse) {
  Mode(v1::MODE_PAUSED);
  Charge();
  const uint64_t early = Run(30).hash();
  const std::string early_scene = ToJson(Scene());
  const uint64_t late = Run(70).hash();
  Watcher ann(*this);
  const v1::Snapshot alone = SeekAlone(R"({"tick": 30, "with_scene": true})");
  EXPECT_EQ(alone.status().hash(), early);
  EXPECT_EQ(alone.status().shared_tick(), 100);
  EXPECT_EQ(ToJson(alone.scene()), early_scene);
  EXPECT_EQ(Bo().status.hash(), late);
  EXPECT_EQ(Bo().status.members(0).tick(), 30);
  EXPECT_THAT(api::Step(session(), Ask()), IsRefusal("private playhead"));

  caller.set_user("bo");
  const uint64_t stepped = game().ticks_stepped;
  Run(50);
  ann.CatchUp(*this);
  EXPECT_EQ(game().ticks_stepped - stepped, 50);
  EXPECT_EQ(ann.status.end_tick(), 150);
  EXPECT_EQ(ToJson(ann.scene.value()), early_scene);
  Mode(v1::MODE_EDIT);
  Must(Edit(Hill(40)));
  ann.CatchUp(*this);
  EXPECT_EQ(ann.status.tick_status(), v1::TICK_STATUS_INVALID);
  EXPECT_EQ(ToJson(ann.scene.value().terrain()), ToJson(Scene().terrain()));

  caller.set_user("ann");
  EXPECT_EQ(SeekAlone("{}").status().tick(), 150);
  SeekAlone(R"({"tick": 0})");
  Mode(v1::MODE_DESIGN);
  EXPECT_FALSE(Mode(v1::MODE_PAUSED).detached());
}

TEST_F(Sharing, MembersShowTheirColourSelectionAndCameraUntilTheyLeave) {
  caller.set_user("cy");
  caller.set_client("editor");
  std::optional<Watcher> cy(std::in_place, *this);
  Select({IdOfNamed("b1"), 12345, IdOfNamed("b1")});
  Must(api::SetPresence(session(), Ask<v1::PresenceRequest>(R"({"camera":
      {"position": {"x": 7}, "target": {"z": 9}}})")));
  ASSERT_EQ(Bo().status.members_size(), 3);
  const v1::Member seen = Bo().status.members(2);
  EXPECT_TRUE(seen.watching());
  EXPECT_THAT(seen.selection(), ElementsAre(IdOfNamed("b1")));
  EXPECT_EQ(seen.camera().position().x(), 7);
  EXPECT_NE(seen.colour(), Bo().status.members(0).colour());
  EXPECT_NE(seen.colour(), Bo().status.members(1).colour());
  cy.reset();
  Bo().Await([](const auto& status) { return status.members_size() == 2; });
}

TEST_F(Sharing, TheNamedHistoryAndTheLogSurvivePlayStopAndARestart) {
  Must(api::Transact(
      session(),
      Ask<v1::Transaction>(R"({"label": "a hill", "edits": [{"world": )" +
                           Hill(40) + "}]}")));
  caller.set_user("bo");
  Must(Set("info.name", R"("Ford")"));
  Undo();
  Mode(v1::MODE_PLAY);
  Mode(v1::MODE_DESIGN);
  Restart();
  const v1::UndoHistory history = Must(api::GetHistory(session(), Ask()));
  ASSERT_EQ(history.entries_size(), 2);
  EXPECT_EQ(history.entries(0).label(), "a hill");
  EXPECT_EQ(history.entries(1).author(), "bo");
  EXPECT_TRUE(history.entries(1).undone());
  EXPECT_EQ(Status().actions(v1::ACTION_REDO - 1).subject(), "set info.name");
  EXPECT_THAT(Log(),
              ElementsAre("1 ann: open 'file'", "2 ann: a hill",
                          "3 bo: set info.name", "4 bo: undo set info.name",
                          "5 bo: enter play mode", "6 bo: enter design mode"));
  EXPECT_THAT(Log(R"({"limit": 1})"), ElementsAre("6 bo: enter design mode"));
  EXPECT_THAT(Log(R"({"after": 1, "limit": 1})"), ElementsAre("2 ann: a hill"));
  Must(OpenFile(SerializeScenario(Skirmish()), true));
  EXPECT_THAT(Log(R"({"after": 5})"),
              ElementsAre("6 bo: enter design mode", "7 bo: open 'file'"));
}

TEST_F(Sharing, OnlyAnAdminDiscardsAnothersUnsavedWork) {
  caller.set_role(v1::ROLE_DESIGNER);
  Must(Edit(Hill(40)));
  Must(OpenFile(SerializeScenario(Skirmish()), true));
  Must(Edit(Hill(40)));
  caller.set_user("bo");
  EXPECT_THAT(OpenFile(SerializeScenario(Skirmish()), true),
              FailsWith(absl::StatusCode::kPermissionDenied, "of 'ann'"));
  caller.set_role(v1::ROLE_ADMIN);
  Must(OpenFile(SerializeScenario(Skirmish()), true));
}

TEST_F(Sharing, ARescueCopyDiscardsNothingButAMarkerIsWork) {
  caller.set_role(v1::ROLE_DESIGNER);
  Must(Edit(Hill(40)));
  caller.set_user("bo");
  const std::string rescue = Must(api::Save(session(), Ask())).content;
  Must(OpenFile(rescue, false));
  Mode(v1::MODE_PAUSED);
  Must(api::SetMarker(session(), Ask<v1::MarkerRequest>(R"({"name": "bug"})")));
  EXPECT_THAT(OpenFile(rescue, false), IsRefusal("the take 'take-1'"));
}

TEST_F(Sharing, RequestIdsAndRevisionsKeepTheirMeaningAcrossAReopening) {
  auto edit = Ask<v1::Transaction>(
      R"({"base_revision": 1, "edits": [{"world": )" + Hill(40) + "}]}");
  edit.mutable_caller()->set_request_id("once");
  EXPECT_FALSE(Must(api::Transact(session(), edit)).done_before());
  EXPECT_EQ(Must(OpenFile(SerializeScenario(Skirmish()), true)).revision(), 3);
  Restart();
  EXPECT_TRUE(Must(api::Transact(session(), edit)).done_before());
  *edit.mutable_edits(0)->mutable_world() = Parsed<v1::WorldEdit>(Hill(80));
  EXPECT_THAT(api::Transact(session(), edit),
              IsBadInput("used for other edits"));
  edit.mutable_caller()->set_request_id("twice");
  EXPECT_THAT(api::Transact(session(), edit), IsConflict("too old"));
  EXPECT_EQ(Status().revision(), 3);
}

TEST_F(Sharing, ANameIsResolvedInTheRevisionThatAnEditIsBasedOn) {
  Must(Set("entities.a0", "null"));
  auto request = Ask<v1::ResolveRequest>(R"({"references": ["a0"]})");
  EXPECT_FALSE(api::Resolve(session(), request).ok());
  request.set_base_revision(1);
  EXPECT_EQ(Must(api::Resolve(session(), request)).ids(0), IdOfNamed("a0"));
}

TEST_F(Sharing, ARetriedRunGoesOnToItsFirstGoalAndNoFurther) {
  Mode(v1::MODE_PAUSED);
  auto request = Ask<v1::RunRequest>(R"({"ticks": 40})");
  request.mutable_caller()->set_request_id("run");
  EXPECT_FALSE(api::Run(session(), request, [](auto&) { return false; }).ok());
  Restart();
  for (int retry = 0; retry < 2; ++retry) {
    EXPECT_EQ(Must(api::Run(session(), request, {})).status().end_tick(), 40);
  }
}

}  // namespace
}  // namespace retake
