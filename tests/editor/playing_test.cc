#include <QLabel>
#include <QPushButton>

#include "tests/editor/camp_rig.h"

namespace retake {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::UnorderedElementsAre;

class Playing : public CampTest {
 protected:
  v1::Order LastOrder() {
    Settle();
    const v1::InputListing listing = Must(Other().ListInputs());
    return listing.inputs().empty()
               ? v1::Order()
               : listing.inputs().rbegin()->input().order();
  }
  std::string HudText(const QString& name) {
    const QLabel& label = Find<QLabel>(name);
    return label.isVisible() ? label.text().toStdString() : "";
  }
};

TEST_F(Playing, ARightClickMeansWhatIsUnderIt) {
  const EntityId worker = Put("worker", 1, {30, 40});
  const EntityId archer = Put("archer", 1, {40, 40});
  Put("house", 1, {35, 50});
  const EntityId enemy = Put("spearman", 2, {45, 45});
  const EntityId tree = Put("tree", 0, {90, 90});
  StartPaused();
  DragGround({20, 60}, {60, 30});
  EXPECT_THAT(Chosen(), UnorderedElementsAre(worker, archer));
  Press(Qt::CTRL | Qt::Key_1);
  ClickGround(80, 40, Qt::RightButton);
  EXPECT_NEAR(LastOrder().move().x(), 80, 1);
  ClickGround(45, 45, Qt::RightButton);
  EXPECT_EQ(LastOrder().attack().target(), enemy);

  ClickGround(30, 40);
  ClickGround(90, 90, Qt::RightButton);
  EXPECT_EQ(LastOrder().gather().target(), tree);
  Press(Qt::Key_1);
  Press(Qt::Key_A);
  ClickGround(100, 60);
  EXPECT_NEAR(LastOrder().attack_move().x(), 100, 1);
  Press(Qt::Key_S);
  EXPECT_TRUE(LastOrder().has_stop());
  EXPECT_THAT(LastOrder().entities(), UnorderedElementsAre(worker, archer));
}

TEST_F(Playing, AnOrderThatComesToNothingSaysWhy) {
  Arrange(model::SetEdit("players.1.resources.food", "0"));
  Put("spearman", 2, {110, 20});
  Put("town_centre", 1, {30, 90});
  std::string remarks;
  model::Subscriptions listening;
  editor().remarked.Subscribe(
      listening, [&](const std::string& text) { remarks += text; });
  StartPaused();
  ClickGround(110, 20);
  ClickGround(80, 40, Qt::RightButton);
  EXPECT_THAT(remarks,
              HasSubstr("player 1, who owns nothing that is selected"));
  EXPECT_FALSE(LastOrder().has_move());

  Enter(Qt::Key_F5, v1::MODE_PLAY);
  ClickGround(30, 90);
  ClickButton("offer.worker");
  Await("the remark",
        [&] { return remarks.find("skipped") != std::string::npos; });
  EXPECT_THAT(remarks, HasSubstr("food"));
  Screenshot("playing-skipped");
}

TEST_F(Playing, InPlaybackAClickSelectsAndADragPans) {
  const EntityId archer = Put("archer", 1, {40, 40});
  StartPaused();
  RunTicks(1200);
  Must(Other().Seek(0));
  Must(Other().SetMode(v1::MODE_PLAYBACK));
  AwaitMode(v1::MODE_PLAYBACK);
  ASSERT_EQ(editor().route.get(), v1::INPUT_ROUTE_CAMERA);
  ClickGround(40, 40);
  EXPECT_THAT(Chosen(), ElementsAre(archer));
  const QPoint to = PixelOf(80, 80) + QPoint(60, 40);
  Drag(viewport(), PixelOf(80, 80), to);
  EXPECT_LE((PixelOf(80, 80) - to).manhattanLength(), 3);
  EXPECT_THAT(Chosen(), ElementsAre(archer));
}

TEST_F(Playing, TheHudFitsASmallWindow) {
  OpenExample();
  window().resize(1280, 720);
  StartPaused();
  RunTicks(20);
  Must(Other().Seek(10));
  Settle();
  editor().camera.ShowWholeMap();
  tools::Objects own = tools::ObjectsWithin(
      editor(), {0, 0}, glm::vec2(editor().session.MapSize()));
  std::erase_if(own, [](const tools::Object& one) {
    return one.player != 1 || (one.template_name != "town_centre" &&
                               one.template_name != "archer");
  });
  editor().selection.Set(tools::IdsOf(own));
  Settle();
  Screenshot("playing-small");
  ASSERT_NE(HudText("track"), "");
  EXPECT_FALSE(Find("track").geometry().intersects(Find("hud-bar").geometry()));
  const auto offers = Find("command-card").findChildren<QPushButton*>();
  ASSERT_FALSE(offers.empty());
  for (const QPushButton* offer : offers) {
    EXPECT_EQ(offer->sizeHint().boundedTo(offer->size()), offer->sizeHint())
        << offer->text().toStdString();
  }
}

TEST_F(Playing, TheCardBuildsTrainsAndResearches) {
  Arrange(model::SetEdit("players.1.resources.wood", "1000"));
  Put("worker", 1, {64, 40});
  Put("barracks", 1, {30, 80});
  Put("storehouse", 1, {90, 80});
  Arrange(model::SetEdit("triggers.win", R"({
      "conditions": [{"time": {"tick": 340}}],
      "effects": [{"end_game": {"winners": [1]}}]})"));
  StartPaused();
  ClickGround(64, 40);
  ClickButton("offer.house");
  ClickGround(64, 55);
  RunTicks(2);
  EXPECT_EQ(HudText("wood"), "925");
  Screenshot("playing-build");
  ClickGround(64, 55, Qt::RightButton);
  EXPECT_THAT(Shown(LastOrder().repair().target()).at, IsNear(64, 55, 1));

  ClickGround(30, 80);
  ClickButton("offer.archer");
  ClickButton("offer.archer");
  RunTicks(40);
  EXPECT_EQ(HudText("queue"), "Queue: Archer × 2");
  Screenshot("playing-train");
  ClickGround(90, 80);
  ClickButton("offer.baskets");
  RunTicks(300);
  EXPECT_THAT(
      editor().session.scene()->overlay().players().at(1).technologies(),
      ElementsAre("baskets"));
  EXPECT_EQ(HudText("population"), "3 / 20");
  EXPECT_EQ(HudText("fate"), "Victory");
  Screenshot("playing-victory");
}

TEST_F(Playing, PlaybackFollowsTheRecordedViewUntilTheCameraIsMoved) {
  editor().camera.LookAt(100, 30);
  Enter(Qt::Key_F5, v1::MODE_PLAY);
  Await("the recording", [this] { return status().view().has_camera(); });
  Enter(Qt::Key_F6, v1::MODE_PAUSED);
  RunTicks(20);
  Must(Other().Seek(status().tick() - 5));
  Press(Qt::Key_H);
  ClickButton("view.follow-recording");
  Await("the view", [this] { return editor().camera.pose().target.x > 95; });
  viewport().setFocus();
  Press(Qt::Key_Left);
  EXPECT_FALSE(
      window().shell().actions.Get("view.follow-recording")->isChecked());
}

TEST_F(Playing, ACinematicTakesTheCameraUntilItIsMoved) {
  Arrange(model::SetEdit("cinematics.look", R"({"keys": [
      {"position": {"x": 10, "y": 30, "z": 60}, "target": {"x": 10, "z": 110}},
      {"time": 600, "position": {"x": 12, "y": 30, "z": 60},
       "target": {"x": 12, "z": 110}}]})"));
  Arrange(model::SetEdit("triggers.start", R"({"effects": [
      {"cinematic": {"name": "look"}},
      {"objective": {"name": "a", "player": 1, "text": "Hold <b>on</b>"}},
      {"objective": {"name": "b", "player": 2, "text": "Not for Ann"}},
      {"message": {"text": "Look north."}}]})"));
  const model::Camera& camera = editor().camera;
  Enter(Qt::Key_F5, v1::MODE_PLAY);
  Await("the flight", [&camera] { return camera.pose().target.z > 105; });
  EXPECT_TRUE(Find("letterbox").isVisible());
  EXPECT_THAT(HudText("messages"), HasSubstr("Look north."));
  Screenshot("playing-cinematic");

  Drag(viewport(), {300, 300}, {200, 200}, Qt::MiddleButton);
  const glm::vec3 target = camera.pose().target;
  Await("more ticks",
        [this, tick = status().tick()] { return status().tick() > tick + 3; });
  EXPECT_EQ(camera.pose().target, target);
  EXPECT_FALSE(Find("letterbox").isVisible());
  EXPECT_EQ(HudText("objectives"), "○  Hold <b>on</b>");
  Screenshot("playing-hud");
}

}  // namespace
}  // namespace retake
