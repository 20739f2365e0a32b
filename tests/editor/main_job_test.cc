#include <QWheelEvent>

#include "common/json/writer.h"
#include "editor_client/gui/lists/line_list.h"
#include "editor_client/gui/timeline/timeline_bar.h"
#include "tests/editor/camp_rig.h"
#include "tests/editor/forms_rig.h"

namespace retake {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

// The tutorial, with nothing but the mouse and keys.
class MainJob : public WindowTest {
 protected:
  void ZoomInOn(double x, double z, int notches) {
    const QPoint at = PixelOf(x, z);
    for (int i = 0; i < notches; ++i) {
      QWheelEvent turn(at, viewport().mapToGlobal(at), {}, {0, 120},
                       Qt::NoButton, {}, Qt::NoScrollPhase, false);
      QApplication::sendEvent(&viewport(), &turn);
    }
  }
  void ScrubTo(Tick tick) {
    auto& bar = dynamic_cast<gui::TimelineBar&>(Find("timeline-bar"));
    Drag(bar, bar.PixelOf(status().tick()), bar.PixelOf(tick));
    Settle();
    ASSERT_NEAR(status().tick(), tick, 1);
  }
  uint64_t HashAtTheEnd() {
    Press(Qt::Key_End);
    Settle();
    EXPECT_EQ(status().tick(), status().end_tick());
    return status().hash();
  }
  bool WhollyValid() {
    return status().ranges_size() == 1 &&
           status().ranges(0).status() == v1::TICK_STATUS_VALID;
  }
  void PoseForTheReadme() {
    QAction& smooth = *window().shell().actions.Get("view.smooth-edges");
    smooth.trigger();
    editor().camera.SetPose({{188, 0, 196}, 135, 22, 40});
    editor().reveal_asked.Emit("triggers.ambush");
    QEvent leave(QEvent::Leave);
    QApplication::sendEvent(&Find("timeline-bar"), &leave);
    Screenshot("main-job");
    smooth.trigger();
  }
  double RiverBed() { return editor().session.GroundHeight(192, 212); }
};

TEST_F(MainJob, PlayOrderScrubWidenTheFordResimulateStopAndUndo) {
  ClickButton("river-crossing");
  AwaitMode(v1::MODE_DESIGN);
  Settle();
  const std::string opened = Must(Other().Get(""));
  const double deep = RiverBed();

  ClickButton("test.play");
  AwaitMode(v1::MODE_PLAY);
  Await("the opening cinematic", [this] {
    return editor().session.scene()->overlay().gui().has_cinematic();
  });
  Press(Qt::Key_Space);
  AwaitMode(v1::MODE_PAUSED);
  Press(Qt::Key_H);
  Drag(viewport(), PixelOf(122, 216), PixelOf(165, 168));
  ASSERT_GT(editor().selection.ids().size(), 30);
  Press(Qt::Key_A);
  ClickGround(260, 192);
  Press(Qt::Key_Escape);
  for (int i = 0; i < 2; ++i) {
    ClickButton("test.run");
    Settle();
  }
  ASSERT_GE(status().end_tick(), 600);
  const uint64_t narrow = HashAtTheEnd();

  ScrubTo(50);
  ClickButton("test.edit");
  AwaitMode(v1::MODE_EDIT);
  ZoomInOn(192, 192, 7);
  ClickButton("tool.flatten");
  BeginDrag(viewport(), PixelOf(192, 192), PixelOf(192, 214));
  QTest::mouseRelease(&viewport(), Qt::LeftButton, {}, PixelOf(192, 214));
  Settle();
  EXPECT_GT(RiverBed(), deep + 0.5);
  EXPECT_EQ(status().ranges().rbegin()->status(), v1::TICK_STATUS_INVALID);
  EXPECT_THAT(ToJson(*status().ranges().rbegin()), HasSubstr("flatten"));

  auto& impact = dynamic_cast<gui::LineList&>(Find("impact-lines"));
  Await("the report", [&impact] { return impact.count() > 0; });
  ClickButton("tool.select");
  QTest::mouseClick(impact.viewport(), Qt::LeftButton, {},
                    impact.visualItemRect(impact.item(0)).center());
  Settle();
  EXPECT_EQ(status().tick_status(), v1::TICK_STATUS_INVALID);
  PoseForTheReadme();

  ClickButton("Re-simulate");
  Await("green", [this] { return WhollyValid(); });
  EXPECT_NE(HashAtTheEnd(), narrow);

  ClickButton("test.stop");
  AwaitMode(v1::MODE_DESIGN);
  EXPECT_GT(RiverBed(), deep + 0.5);
  Press(Qt::CTRL | Qt::Key_Z);
  Settle();
  EXPECT_EQ(RiverBed(), deep);
  EXPECT_EQ(Must(Other().Get("")), opened);
  EXPECT_FALSE(status().dirty());
  EXPECT_TRUE(WhollyValid());
}

using OwnMission = FormsRig;

// The last part of the tutorial.
TEST_F(OwnMission, IsBuiltFromNothingAndWonInTheWindow) {
  const auto stroke = [this](Qt::Key tool, glm::vec2 from, glm::vec2 to) {
    Press(tool);
    Drag(viewport(), PixelOf(from.x, from.y), PixelOf(to.x, to.y));
    Settle();
  };
  Press(Qt::CTRL | Qt::Key_N);
  Dialog();
  ClickButton("Create");
  AwaitMode(v1::MODE_DESIGN);
  stroke(Qt::Key_R, {150, 130}, {154, 134});
  ChooseTemplate("spearman");
  ClickGround(100, 100);
  ClickGround(108, 100);
  QTest::keyClick(&Find<QComboBox>("owner"), Qt::Key_Down);
  ClickGround(220, 220);
  ChooseTemplate("tree");
  stroke(Qt::Key_B, {40, 200}, {90, 200});
  stroke(Qt::Key_O, {150, 130}, {170, 130});
  AddEntry("Triggers", "trigger");
  PickFromMenu("triggers.trigger.conditions add", "A unit enters a region");
  PickFromMenu("triggers.trigger.effects add", "End the game");
  Screenshot("own-mission");

  Press(Qt::Key_F6);
  AwaitMode(v1::MODE_PAUSED);
  Drag(viewport(), PixelOf(90, 112), PixelOf(118, 88));
  ClickGround(150, 130, Qt::RightButton);
  Press(Qt::Key_F9);
  Settle();
  EXPECT_EQ(editor().session.scene()->overlay().standings().at(1).fate(),
            v1::FATE_WON);
}

using TwoEditors = CampTest;

TEST_F(TwoEditors, SeeEachOthersDragsAndUndoOnlyTheirOwn) {
  const EntityId house = Put("house", 1, {40, 40});
  const EntityId tower = Put("tower", 2, {90, 90});
  Desk cy(Address(), "cy");
  cy.window().move(1700, 0);
  cy.Settle();
  const auto seen_by = [](Desk& desk, EntityId id) {
    return tools::InWorld(desk.editor(), id).value().at;
  };

  BeginDrag(viewport(), PixelOf(40, 40), PixelOf(40, 80));
  Await("the drag", [&] { return seen_by(cy, house).y > 70; });
  const auto& members = cy.status().members();
  const v1::Member& ann = *std::ranges::find(members, "ann", &v1::Member::user);
  EXPECT_THAT(ann.doing(), HasSubstr("move"));
  EXPECT_THAT(ann.selection(), ElementsAre(house));
  cy.Panel("people");
  cy.Screenshot("two-editors");
  QTest::mouseRelease(&viewport(), Qt::LeftButton, {}, PixelOf(40, 80));
  Settle();
  Drag(cy.viewport(), cy.PixelOf(90, 90), cy.PixelOf(90, 50));
  cy.Settle();

  Press(Qt::CTRL | Qt::Key_Z);
  Settle();
  cy.Settle();
  for (Desk* desk : {static_cast<Desk*>(this), &cy}) {
    EXPECT_THAT(seen_by(*desk, house), IsNear(40, 40, 0));
    EXPECT_THAT(seen_by(*desk, tower), IsNear(90, 50, 1));
  }

  // One's Play cancels the other's drag.
  BeginDrag(viewport(), PixelOf(40, 40), PixelOf(40, 80));
  Await("the drag", [&] { return seen_by(cy, house).y > 70; });
  cy.ClickButton("test.play");
  AwaitMode(v1::MODE_PLAY);
  QTest::mouseRelease(&viewport(), Qt::LeftButton, {}, PixelOf(40, 80));
  cy.ClickButton("test.stop");
  AwaitMode(v1::MODE_DESIGN);
  Settle();
  EXPECT_THAT(seen_by(*this, house), IsNear(40, 40, 0));
  EXPECT_FALSE(Enabled("edit.undo"));
}

}  // namespace
}  // namespace retake
