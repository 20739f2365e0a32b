#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "common/camera_path.h"
#include "common/json/writer.h"
#include "sim_server/game/forwarding_game.h"
#include "sim_server/game/query/condition.h"
#include "sim_server/rts/state/codec.h"
#include "tests/rts/mission_play.h"

namespace retake::rts {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::IsEmpty;
using ::testing::Pair;
using ::testing::SizeIs;

// From tick 1: a fade of 2 s, a flight of 3 s, and the second track.
v1::Scenario Show() {
  return WithEffects(With(Meadow(), R"(
    "lighting": {"sun": {"r": 200, "g": 100, "b": 10}, "sun_elevation": 40, "sun_azimuth": 350},
    "regions": {"stage": {"radius": 7}},
    "playlist": [{"name": "one", "seconds": 5}, {"name": "two", "seconds": 2}],
    "cinematics": {"fly": {"keys": [
      {"time": 0, "position": {"x": 0, "y": 5}, "target": {"z": 1}},
      {"time": 0.5, "position": {"x": 5, "y": 9}, "target": {"z": 1}},
      {"time": 3, "position": {"x": 30, "y": 10}, "target": {"z": 1}}]}})"),
                     R"(
    {"lighting": {"seconds": 2, "to": {"sun": {"r": 100, "g": 200, "b": 10},
                                       "sun_elevation": 10, "sun_azimuth": 30}}},
    {"cinematic": {"name": "fly"}}, {"music": {"track": "two"}},
    {"message": {"text": "Déjà vu"}}, {"variable": {"name": "v", "add": 1}},
    {"objective": {"name": "o", "text": "Watch"}})");
}

TEST(FadeTest, GoesEvenlyAndTheShortWayRound) {
  Play play(Show());
  const std::string ambient = play.Fields()["lighting.ambient"];
  play.Run(11);
  const v1::Lighting half = OverlayOf(play).lighting();
  EXPECT_EQ(play.Fields()["lighting.sun"], "#96960a");
  EXPECT_EQ(half.sun_elevation(), 25);
  EXPECT_EQ(half.sun_azimuth(), 370);
  play.Run(10);
  auto fields = play.Fields();
  EXPECT_EQ(fields["lighting.sun"], "#64c80a");
  EXPECT_EQ(fields["lighting.sun_azimuth"], "30");
  EXPECT_EQ(fields["lighting.ambient"], ambient);
  EXPECT_FALSE(fields.contains("fade.ends_at"));

  v1::Scenario backwards = Show();
  backwards.mutable_lighting()->set_sun_azimuth(-290);
  Play back(backwards);
  back.Run(11);
  EXPECT_EQ(OverlayOf(back).lighting().sun_azimuth(), -310);
}

TEST(FadeTest, AnEditOfTheLightMovesTheStartOfAFadeUnderWay) {
  v1::Scenario edited = Show();
  edited.mutable_lighting()->set_sun_elevation(80);
  Play patched(Show());
  Play replayed(edited);
  patched.Run(11);
  replayed.Run(11);
  patched.Patch(edited);
  EXPECT_EQ(OverlayOf(patched).lighting().sun_elevation(), 45);
  EXPECT_EQ(patched.Hash(), replayed.Hash());
}

TEST(CinematicTest, TheCameraMeetsEachKeyWithNoJumpInSpeedOrOvershoot) {
  const v1::Cinematic flight = Show().cinematics().at("fly");
  const auto height = [&](double seconds) {
    return CameraAt(flight, seconds).position().y();
  };
  EXPECT_THAT((std::vector{height(-1), height(0.5), height(3), height(9)}),
              ElementsAre(5, 9, 10, 10));
  EXPECT_NEAR(height(0.5001) - 9, 9 - height(0.4999), 1e-6);
  for (int tenth = 0; tenth < 30; ++tenth) {
    EXPECT_LT(height(tenth / 10.0), height((tenth + 1) / 10.0));
    // Keys that are uneven in time but even in speed give an even flight.
    EXPECT_NEAR(CameraAt(flight, tenth / 10.0).position().x(), tenth, 1e-9);
  }
}

TEST(CinematicTest, FlightAndMusicFollowTheTick) {
  Play play(Show());
  EXPECT_EQ(OverlayOf(play).gui().music().name(), "one");
  EXPECT_FALSE(OverlayOf(play).gui().has_camera());
  EXPECT_EQ(OverlayOf(play).regions().at("stage").radius(), 7);
  play.Run(6);
  v1::Gui gui = OverlayOf(play).gui();
  EXPECT_EQ(gui.cinematic().elapsed(), 0.5);
  EXPECT_EQ(gui.camera().position().y(), 9);
  EXPECT_EQ(gui.music().name(), "two");
  play.Run(26);
  gui = OverlayOf(play).gui();
  EXPECT_FALSE(gui.has_cinematic());
  EXPECT_EQ(gui.music().name(), "one");
  EXPECT_EQ(gui.music().elapsed(), 1.1);

  Play silent(WithEffects(Show(), R"({"music": {}})"));
  silent.Run(1);
  EXPECT_FALSE(OverlayOf(silent).gui().has_music());
}

TEST(GuiTest, KeepsObjectivesInOrderAndTheLatestMessages) {
  Play play(WithTriggers(Meadow(), R"(
    "a": {"effects": [{"objective": {"name": "z", "text": "First", "player": 2}},
                      {"objective": {"name": "y"}}, {"objective": {"name": "x"}}]},
    "b": {"repeat": true, "effects": [{"objective": {"name": "z", "state": "done"}},
                                      {"message": {"text": "Again", "player": 1}}]})"));
  play.Run(30);
  const v1::Gui gui = OverlayOf(play).gui();
  ASSERT_THAT(gui.objectives(), SizeIs(3));
  EXPECT_EQ(gui.objectives(0).ShortDebugString(),
            R"(name: "z" text: "First" state: OBJECTIVE_STATE_DONE player: 2)");
  EXPECT_EQ(gui.objectives(2).name(), "x");
  EXPECT_THAT(TextsOf(play, v1::Event::TYPE_OBJECTIVE),
              ElementsAre("open", "open", "open", "done"));
  ASSERT_THAT(gui.messages(), SizeIs(kMessagesKept));
  EXPECT_EQ(gui.messages(0).ShortDebugString(),
            R"(tick: 11 text: "Again" player: 1)");
  EXPECT_THAT(play.Fields(), Contains(Pair("objectives.z.state", "done")));
}

TEST(MissionStateTest, ARestoredWorldLooksAndStepsTheSameAtEveryTick) {
  Play play(Show());
  for (int tick = 0; tick < 35; ++tick) {
    const auto restored =
        Must(TheGame().Load(Must(play.world->Save()), play.revision));
    ASSERT_EQ(ToJson(Must(restored->Render()).overlay()),
              ToJson(OverlayOf(play)));
    Must(restored->Step(1, {}, {}));
    play.Run(1);
    ASSERT_EQ(Must(restored->Hash()), play.Hash()) << tick;
  }
}

TEST(MissionStateTest, TextIsHashedAndCheckedOnLoading) {
  Play play(Show());
  play.Run(2);
  const std::string saved = Must(play.world->Save());
  const size_t text = saved.find("Watch");
  const auto changed = [&](size_t place, char byte) {
    std::string bytes = saved;
    bytes[place] = byte;
    return LoadState(bytes);
  };
  EXPECT_NE(HashState(Must(changed(text, 'M'))), play.Hash());
  constexpr auto kDamaged = absl::StatusCode::kDataLoss;
  EXPECT_THAT(changed(text, '\xff'), FailsWith(kDamaged, "impossible text"));
  EXPECT_THAT(changed(text - 1, '\x7f'), FailsWith(kDamaged, "cut short"));
  EXPECT_THAT(changed(text - 5, 'p'), FailsWith(kDamaged, "impossible id"));
}

TEST(RiverMissionTest, CrossingSpringsTheAmbushAndRazingWins) {
  Play play(AssaultOnTheFord().scenario);
  play.Intervene("brush {tool: TOOL_FLATTEN at {x: 192 z: 192} radius: 20}");
  play.Give(AssaultOnTheFord().order);
  play.Run(1200);
  EXPECT_THAT(Firings(play, "ambush"), SizeIs(1));
  EXPECT_EQ(play.Fields()["objectives.cross.state"], "done");
  EXPECT_TRUE(play.Fields().contains("script.state"));
  play.Give(AttackMove({AssaultOnTheFord().order.entities().begin(),
                        AssaultOnTheFord().order.entities().end()},
                       305, 165));
  play.Run(3000);
  EXPECT_EQ(OverlayOf(play).standings().at(1).fate(), v1::FATE_WON);
}

TEST(RiverMissionTest, AFailedAssaultEndsInDefeatByRaiders) {
  Play play(AssaultOnTheFord().scenario);
  play.Give(AssaultOnTheFord().order);
  play.Run(1200);
  EXPECT_THAT(Firings(play, "crossed"), IsEmpty());
  play.Run(7000);
  EXPECT_EQ(OverlayOf(play).lighting().sun_elevation(), 14);
  EXPECT_EQ(play.Fields()["objectives.hold.state"], "failed");
  EXPECT_EQ(OverlayOf(play).standings().at(1).fate(), v1::FATE_DEFEATED);
}

// Only renders, and shows the objective "o" in a given state.
class ObjectiveWorld final : public ForwardingWorld {
 public:
  explicit ObjectiveWorld(int state)
      : ForwardingWorld(nullptr), state_(state) {}

  absl::StatusOr<std::unique_ptr<World>> Clone() const override {
    return std::make_unique<ObjectiveWorld>(state_);
  }
  absl::StatusOr<v1::Scene> Render() const override {
    v1::Scene scene;
    auto& objective = *scene.mutable_overlay()->mutable_gui()->add_objectives();
    objective.set_name("o");
    objective.set_state(static_cast<v1::ObjectiveState>(state_));
    return scene;
  }

 private:
  int state_;
};

TEST(ObjectiveTest, AnUnknownStateHasNoValueInAQuestion) {
  const v1::Scenario scenario = Show();
  const auto no_events = [] { return std::span<const v1::Event>(); };
  const auto closed = query::Compile(
      "objective(o) != open", {scenario, 100, no_events, nullptr, nullptr});
  ASSERT_TRUE(closed.ok()) << closed.status();
  for (const int state : {-1, 0, 1, 2, 3}) {
    const ObjectiveWorld world(state);
    query::Moment moment(world, no_events);
    EXPECT_EQ((*closed)(moment).value(), state == 1 || state == 2) << state;
  }
}

}  // namespace
}  // namespace retake::rts
