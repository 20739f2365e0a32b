#include <vector>

#include "common/error_detail.h"
#include "common/json/writer.h"
#include "common/scenario_file.h"
#include "common/scene_lookup.h"
#include "tests/session/watcher.h"

namespace retake {
namespace {

using ::testing::ElementsAre;
using ::testing::ElementsAreArray;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

constexpr std::array kEnteringSteps = {v1::TRANSITION_STEP_CANCEL_INTERACTIONS,
                                       v1::TRANSITION_STEP_CAPTURE_REVISION,
                                       v1::TRANSITION_STEP_BUILD_WORLD,
                                       v1::TRANSITION_STEP_START_CLOCK,
                                       v1::TRANSITION_STEP_ROUTE_INPUT,
                                       v1::TRANSITION_STEP_PUBLISH_SNAPSHOT,
                                       v1::TRANSITION_STEP_CHANGE_MODE};
constexpr std::array kStopSteps = {v1::TRANSITION_STEP_CANCEL_INTERACTIONS,
                                   v1::TRANSITION_STEP_RELEASE_WORLD,
                                   v1::TRANSITION_STEP_RESOLVE_REFERENCES,
                                   v1::TRANSITION_STEP_COMPUTE_TRANSFORMS,
                                   v1::TRANSITION_STEP_BIND_LOOKS,
                                   v1::TRANSITION_STEP_BUILD_PICK_DATA,
                                   v1::TRANSITION_STEP_RAISE_EPOCH,
                                   v1::TRANSITION_STEP_PUBLISH_SNAPSHOT,
                                   v1::TRANSITION_STEP_CHANGE_MODE};

class Transitions : public ::testing::Test, public Rig {
 protected:
  using Rig::Run;

  Transitions() {
    options.after_step = [this](const v1::Transition& transition) {
      if (during_step_) during_step_(transition);
      if (transition.step() != failing_) return absl::OkStatus();
      if (throws_) throw std::bad_alloc();
      return Internal("planted fault");
    };
    Restart();
  }

  absl::Status TryMode(v1::Mode mode) {
    auto request = Ask<v1::SetModeRequest>();
    request.set_mode(mode);
    return api::SetMode(session(), request).status();
  }
  api::StatusResult Recover(bool reload) {
    auto request = Ask<v1::RecoverRequest>();
    request.set_reload(reload);
    return api::Recover(session(), request);
  }
  void FailStop() {
    Mode(v1::MODE_PAUSED);
    failing_ = v1::TRANSITION_STEP_BIND_LOOKS;
    EXPECT_FALSE(TryMode(v1::MODE_DESIGN).ok());
  }
  std::string History() {
    return ToJson(Must(api::GetHistory(session(), Ask())));
  }
  absl::StatusOr<EntityId> Pick(const std::string& place) {
    auto request = Ask<v1::ResolveRequest>();
    request.add_references(place);
    ASSIGN_OR_RETURN(const auto found, api::Resolve(session(), request));
    return found.ids(0);
  }

  std::atomic<v1::TransitionStep> failing_ = v1::TRANSITION_STEP_UNSPECIFIED;
  std::atomic<bool> throws_ = false;
  std::function<void(const v1::Transition&)> during_step_;
};

TEST_F(Transitions, WatchersSeeEachStepInOrderOverTheOldPicture) {
  Watcher watcher(*this);
  std::vector<v1::TransitionStep> seen;
  for (const v1::Mode to : {v1::MODE_PAUSED, v1::MODE_DESIGN}) {
    watcher.CatchUp(*this);
    const v1::Mode from = watcher.status.mode();
    const std::string picture = ToJson(watcher.scene.value());
    seen.clear();
    during_step_ = [&](const v1::Transition& /*transition*/) {
      watcher.Poll();
      EXPECT_EQ(watcher.status.mode(), from);
      EXPECT_EQ(watcher.status.transition().to(), to);
      EXPECT_EQ(watcher.status.transition().done(), seen.size());
      EXPECT_EQ(ToJson(watcher.scene.value()), picture);
      seen.push_back(watcher.status.transition().step());
    };
    Mode(to);
    if (to == v1::MODE_DESIGN) {
      EXPECT_THAT(seen, ElementsAreArray(kStopSteps));
    } else {
      EXPECT_THAT(seen, ElementsAreArray(kEnteringSteps));
    }
    watcher.CatchUp(*this);
    EXPECT_EQ(watcher.status.mode(), to);
    EXPECT_FALSE(watcher.status.has_transition());
  }
}

TEST_F(Transitions, AFailureAtAnyStepOfEnteringKeepsSceneHistoryAndRouting) {
  Must(Edit(Hill(40)));
  Select({IdOfNamed("a1")});
  Watcher watcher(*this);
  watcher.CatchUp(*this);
  const std::string status = ToJson(watcher.status);
  const std::string picture = ToJson(watcher.scene.value());
  const std::string history = History();
  const std::string document = Get("");
  const auto expect_failure_at = [&](v1::TransitionStep step) {
    const absl::Status error = TryMode(v1::MODE_PLAY);
    EXPECT_THAT(MessageOf(error), HasSubstr("stays in design mode"));
    EXPECT_EQ(DetailOf(error).transition().step(), step);
    watcher.CatchUp(*this);
    EXPECT_EQ(watcher.status.failure().step(), step);
    watcher.status.clear_failure();
    watcher.status.clear_notice();
    EXPECT_EQ(ToJson(watcher.status), status);
    EXPECT_EQ(watcher.status.input_route(), v1::INPUT_ROUTE_TOOLS);
    EXPECT_EQ(ToJson(watcher.scene.value()), picture);
    EXPECT_EQ(Get(""), document);
    EXPECT_EQ(History(), history);
    EXPECT_EQ(game().live_worlds, 0);
  };
  for (const bool throwing : {false, true}) {
    throws_ = throwing;
    for (const v1::TransitionStep step : kEnteringSteps) {
      failing_ = step;
      expect_failure_at(step);
    }
  }
  failing_ = v1::TRANSITION_STEP_UNSPECIFIED;
  game().init_fails = true;
  expect_failure_at(v1::TRANSITION_STEP_BUILD_WORLD);
  game().init_fails = false;
  store().full = true;
  expect_failure_at(v1::TRANSITION_STEP_CHANGE_MODE);
  store().full = false;

  const v1::SessionStatus playing = Mode(v1::MODE_PLAY);
  EXPECT_EQ(playing.input_route(), v1::INPUT_ROUTE_GAME);
  EXPECT_FALSE(playing.has_failure());
  EXPECT_EQ(Must(api::ListTakes(session(), Ask())).takes_size(), 1);
}

TEST_F(Transitions, AFailureAtAnyStepOfStopShowsNoSceneUntilARetry) {
  Must(Edit(Hill(40)));
  const std::string authored = ToJson(Scene());
  const std::string history = History();
  const std::string document = Get("");
  Watcher watcher(*this);
  const auto expect_recovery_at = [&](v1::TransitionStep step, auto plant) {
    Mode(v1::MODE_PAUSED);
    Charge();
    const uint64_t epoch = Run(20).epoch();
    plant(true);
    EXPECT_EQ(DetailOf(TryMode(v1::MODE_DESIGN)).transition().step(), step);
    for (int attempt = 0; attempt < 2; ++attempt) {
      watcher.CatchUp(*this);
      EXPECT_EQ(watcher.status.mode(), v1::MODE_RECOVERY);
      EXPECT_EQ(watcher.status.failure().step(), step);
      EXPECT_GT(watcher.status.epoch(), epoch);
      EXPECT_FALSE(watcher.scene.has_value());
      EXPECT_THAT(api::GetSnapshot(session(), Ask()), IsRefusal("no picture"));
      EXPECT_EQ(game().live_worlds, 0);
      EXPECT_FALSE(Recover(false).ok());
    }
    plant(false);
    EXPECT_EQ(Must(Recover(false)).mode(), v1::MODE_DESIGN);
    watcher.CatchUp(*this);
    EXPECT_EQ(ToJson(watcher.scene.value()), authored);
    EXPECT_EQ(watcher.status.end_tick(), 20);
    EXPECT_EQ(Get(""), document);
    EXPECT_EQ(History(), history);
  };
  for (const v1::TransitionStep step : kStopSteps) {
    expect_recovery_at(step, [&](bool on) {
      failing_ = on ? step : v1::TRANSITION_STEP_UNSPECIFIED;
    });
  }
  expect_recovery_at(v1::TRANSITION_STEP_CHANGE_MODE,
                     [&](bool on) { store().full = on; });
}

TEST_F(Transitions, RecoveryOutlastsARestartAndOffersOnlyItsWaysOut) {
  FailStop();
  Restart();
  const v1::SessionStatus status = Status();
  EXPECT_EQ(status.mode(), v1::MODE_RECOVERY);
  EXPECT_EQ(status.failure().cause(), "planted fault");
  for (const v1::Availability& entry : status.actions()) {
    EXPECT_EQ(entry.available(), entry.action() == v1::ACTION_RECOVER);
  }
  EXPECT_THAT(TryMode(v1::MODE_PLAY), IsRefusal("retake recover"));
  EXPECT_THAT(TryMode(v1::MODE_DESIGN), IsRefusal("retake recover"));
  EXPECT_THAT(Edit(Hill(0)), IsRefusal("retake recover"));
}

TEST_F(Transitions, ReloadingPutsBackTheLastSaveAsAnEditThatCanBeUndone) {
  Must(Set("info.name", R"("Saved")"));
  const OutgoingFile file = Must(api::Save(session(), Ask()));
  // The save is confirmed only after later edits.
  Must(Edit(Hill(40)));
  auto confirm = Ask<v1::ConfirmSavedRequest>();
  confirm.set_receipt(file.receipt);
  EXPECT_TRUE(Must(api::ConfirmSaved(session(), confirm)).dirty());
  Must(Set("entities.a0", "null"));
  Must(Set("triggers.late", R"({"conditions": [{"time": {"tick": 9}}]})"));
  Must(Set("lighting.sun_elevation", "12"));
  const std::string unsaved = Get("");
  FailStop();
  EXPECT_FALSE(Recover(true).ok());
  EXPECT_EQ(Get(""), unsaved);

  failing_ = v1::TRANSITION_STEP_UNSPECIFIED;
  const v1::SessionStatus status = Must(Recover(true));
  EXPECT_EQ(status.mode(), v1::MODE_DESIGN);
  EXPECT_FALSE(status.dirty());
  Restart();
  EXPECT_EQ(Must(api::Save(session(), Ask())).content, file.content);
  EXPECT_EQ(Undo().reverted(), "reload the last saved scenario");
  EXPECT_EQ(Get(""), unsaved);
}

TEST_F(Transitions, ARescueCopyHoldsTheUnsavedWorkEvenWithAFullDisk) {
  Must(Edit(Hill(40)));
  const std::string unsaved = Get("");
  Mode(v1::MODE_PAUSED);
  store().full = true;
  EXPECT_FALSE(TryMode(v1::MODE_DESIGN).ok());
  EXPECT_EQ(Status().mode(), v1::MODE_RECOVERY);
  const OutgoingFile rescue = Must(api::Save(session(), Ask()));
  store().full = false;
  EXPECT_EQ(Must(OpenFile(rescue.content, true)).mode(), v1::MODE_DESIGN);
  Restart();
  EXPECT_EQ(Get(""), unsaved);
  EXPECT_FALSE(Status().has_failure());
}

TEST_F(Transitions, SimulationChangesNeitherTheDocumentNorItsDirtyFlag) {
  for (const bool dirty : {false, true}) {
    if (dirty) Must(Edit(Hill(40)));
    const std::string document = Get("");
    const uint64_t revision = Status().revision();
    const auto expect_unchanged = [&](const v1::SessionStatus& status) {
      EXPECT_EQ(status.dirty(), dirty);
      EXPECT_EQ(status.revision(), revision);
      EXPECT_EQ(Get(""), document);
    };
    expect_unchanged(Mode(v1::MODE_PAUSED));
    Charge();
    expect_unchanged(Run(900));
    EXPECT_LT(Scene().entities().id_size(), 8);
    Mode(v1::MODE_EDIT);
    Must(Edit(Hill(80), v1::SCOPE_NOW));
    expect_unchanged(Seek(10));
    expect_unchanged(Mode(v1::MODE_DESIGN));
  }
}

TEST_F(Transitions, StopRebuildsAllThatDesignModeShowsFromTheDocument) {
  const EntityId guard = IdOfNamed("a0");
  Select({guard, IdOfNamed("b0")});
  Watcher watcher(*this);
  EXPECT_EQ(Mode(v1::MODE_PAUSED).members(0).selection_size(), 2);
  Charge();
  Run(100);
  Mode(v1::MODE_EDIT);
  Must(Edit(
      R"({"add": {"entity": {"template": "cavalry", "player": 1, "x": 90, "z": 20}}})",
      v1::SCOPE_NOW));
  const EntityId visitor = Must(Pick("@90,20"));
  Select({visitor});
  EXPECT_THAT(Pick("@12,58"),
              FailsWith(absl::StatusCode::kNotFound, "nothing"));
  // Authored during the test: a child, a moved parent, a new look, a removal.
  Must(Edit(
      R"({"add": {"entity": {"template": "house", "name": "home", "player": 1, "x": 30, "z": 30}}})"));
  Must(Edit(
      R"({"add": {"entity": {"template": "tree", "name": "oak", "parent": "home", "x": 30, "z": 45}}})"));
  Must(Set("entities.home.x", "50"));
  Must(Set("templates.tree.radius", "3"));
  Must(Set("entities.b0", "null"));

  Mode(v1::MODE_DESIGN);
  watcher.CatchUp(*this);
  const v1::Scene scene = watcher.scene.value();
  EXPECT_FALSE(Holds(scene, visitor));
  const int oak = RowOf(scene.entities(), Must(Pick("oak"))).value();
  EXPECT_EQ(scene.entities().x(oak), 50'000);
  EXPECT_EQ(scene.templates().at(scene.entities().template_(oak)).radius(), 3);
  EXPECT_EQ(Must(Pick("@53.5,45")), scene.entities().id(oak));
  EXPECT_EQ(Must(Pick("@12,58")), guard);
  EXPECT_FALSE(Pick("@90,20").ok());
  EXPECT_THAT(watcher.status.members(0).selection(), ElementsAre(guard));
  Rig fresh(Must(ParseScenario(Must(api::Save(session(), Ask())).content)));
  EXPECT_EQ(ToJson(scene), ToJson(fresh.Scene()));
}

TEST_F(Transitions, AHandleFromAnEarlierEpochNeverReachesItsNamesake) {
  Must(
      Set("triggers.help", R"({"conditions": [{"time": {"tick": 1}}], "effects":
      [{"spawn": {"template": "cavalry", "player": 1, "count": 1, "x": 60, "z": 20}}]})"));
  const uint64_t old_epoch = Mode(v1::MODE_PAUSED).epoch();
  Run(5);
  const EntityId handle = Must(Pick("@60,20"));
  Select({handle});
  Mode(v1::MODE_DESIGN);
  Mode(v1::MODE_PAUSED);
  EXPECT_THAT(Run(5).members(0).selection(), IsEmpty());
  ASSERT_EQ(Must(Pick("@60,20")), handle);

  const auto expect_stale = [&](const absl::Status& status) {
    EXPECT_EQ(DetailOf(status).current_epoch(), old_epoch + 1) << status;
  };
  caller.set_epoch(old_epoch);
  auto order = Ask<v1::OrderRequest>(R"({"order": {"player": 1, "stop": {}}})");
  order.mutable_order()->add_entities(handle);
  expect_stale(api::GiveOrder(session(), order).status());
  auto presence = Ask<v1::PresenceRequest>();
  presence.mutable_selection()->add_ids(handle);
  expect_stale(api::SetPresence(session(), presence).status());
  expect_stale(Edit(fmt::format(R"({{"remove": {{"id": "{}"}}}})", Hex(handle)),
                    v1::SCOPE_NOW));
  expect_stale(OpenFile(SerializeScenario(Skirmish()), true).status());
  caller.clear_epoch();
  EXPECT_THAT(Must(api::ListInputs(session(), Ask())).inputs(), IsEmpty());
}

TEST_F(Transitions, ARetriedStopIsAnsweredAlthoughItRaisedTheEpoch) {
  caller.set_epoch(Mode(v1::MODE_PAUSED).epoch());
  caller.set_request_id("stop");
  const uint64_t epoch = Mode(v1::MODE_DESIGN).epoch();
  EXPECT_EQ(Mode(v1::MODE_DESIGN).epoch(), epoch);
}

}  // namespace
}  // namespace retake
