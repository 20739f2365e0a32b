#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QLineEdit>

#include "editor_client/model/forms/schema.h"
#include "tests/editor/camp_rig.h"

namespace retake {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::SizeIs;
using ::testing::UnorderedElementsAre;

class Tools : public CampTest {
 protected:
  std::vector<std::string> OwnSteps() {
    Settle();
    std::vector<std::string> labels;
    const v1::UndoHistory history = Must(Other().GetHistory());
    for (const v1::UndoHistory::Entry& entry : history.entries()) {
      if (entry.author() == "ann" && !entry.undone()) {
        labels.push_back(entry.label());
      }
    }
    return labels;
  }
  glm::vec2 Start(EntityId id) {
    return tools::AtStart(*editor().outline.Find(id)).at;
  }
  void Hover(QPoint at) {
    QMouseEvent move(QEvent::MouseMove, at, viewport().mapToGlobal(at),
                     Qt::NoButton, Qt::NoButton, {});
    QApplication::sendEvent(&viewport(), &move);
  }
};

TEST_F(Tools, SelectMoveAndTurnWithTheHierarchy) {
  const EntityId tower = Put("tower", 1, {40, 40});
  const EntityId guard = Put("archer", 1, {50, 40}, tower);
  const EntityId other = Put("archer", 1, {90, 90});
  const glm::vec2 top = editor().camera.ToScreen({40, 9, 40}).value();
  QTest::mouseClick(&viewport(), Qt::LeftButton, {}, QPoint(top.x, top.y));
  EXPECT_THAT(Chosen(), ElementsAre(tower));
  ClickGround(90, 90, Qt::LeftButton, Qt::ShiftModifier);
  EXPECT_THAT(Chosen(), UnorderedElementsAre(tower, other));
  QTest::mouseDClick(&viewport(), Qt::LeftButton, {}, PixelOf(90, 90));
  QTest::mouseRelease(&viewport(), Qt::LeftButton, {}, PixelOf(90, 90));
  EXPECT_THAT(Chosen(), UnorderedElementsAre(guard, other));
  Press(Qt::Key_Escape);
  DragGround({30, 50}, {60, 30});
  EXPECT_THAT(Chosen(), UnorderedElementsAre(tower, guard));

  Press(Qt::Key_G);
  Settle();
  DragGround({40, 40}, {61, 59});
  EXPECT_THAT(Start(tower), IsNear(60, 60, 0));
  EXPECT_THAT(Start(guard), IsNear(70, 60, 0));
  Screenshot("tools-select");

  // From the ring's north to its east.
  const float ring = editor().marks.all().at("tool").rings.at(0).radius;
  DragGround({65, 60 + ring}, {65 + ring, 60});
  EXPECT_THAT(Start(tower), IsNear(65, 65, 0.01));
  EXPECT_THAT(Start(guard), IsNear(65, 55, 0.01));
  DragGround({65 + ring / 2, 60}, {-10, 90});
  EXPECT_THAT(Start(tower), IsNear(0, 65, 0.02));
  EXPECT_THAT(OwnSteps(), ElementsAre("snap to the grid", "move 2 objects",
                                      "turn 2 objects", "move 2 objects"));
}

TEST_F(Tools, PlayOrEscapeInMidDragLeavesNoTrace) {
  const EntityId house = Put("house", 1, {40, 40});
  for (const Qt::Key key : {Qt::Key_Escape, Qt::Key_F5}) {
    BeginDrag(viewport(), PixelOf(40, 40), PixelOf(80, 80));
    Await("the preview", [&] { return Shown(house).at.x > 70; });
    Press(key);
    QTest::mouseRelease(&viewport(), Qt::LeftButton, {}, PixelOf(80, 80));
    Await("its end", [&] { return Shown(house).at.x < 70; });
    EXPECT_THAT(OwnSteps(), IsEmpty());
  }
  AwaitMode(v1::MODE_PLAY);
  EXPECT_THAT(Shown(house).at, IsNear(40, 40, 0));
  Enter(Qt::Key_F8, v1::MODE_DESIGN);
  EXPECT_THAT(Start(house), IsNear(40, 40, 0));
}

TEST_F(Tools, ClipboardKeepsTheHierarchyAndIsOffDuringPlay) {
  const EntityId house = Put("house", 1, {40, 40});
  Put("worker", 1, {50, 40}, house);
  std::vector<std::string> errors;
  model::Subscriptions listening;
  editor().remote.failed.Subscribe(listening, [&](const absl::Status& error) {
    errors.push_back(MessageOf(error));
  });
  ClickGround(40, 40);
  Press(Qt::CTRL | Qt::Key_C);
  Hover(PixelOf(85, 80));
  Press(Qt::CTRL | Qt::Key_V);
  Await("the copies", [this] { return Chosen().size() == 2; });
  Settle();
  tools::Objects parents = tools::Topmost(editor(), tools::Selected(editor()));
  ASSERT_THAT(parents, SizeIs(1));
  EXPECT_THAT(parents[0].at, IsNear(80, 80, 0.5));

  Enter(Qt::Key_F5, v1::MODE_PLAY);
  ASSERT_THAT(Chosen(), SizeIs(2));
  Press(Qt::Key_Delete);
  for (const Qt::Key key : {Qt::Key_V, Qt::Key_Z, Qt::Key_X, Qt::Key_D}) {
    Press(Qt::CTRL | key);
  }
  EXPECT_THAT(OwnSteps(), ElementsAre("paste 2 objects"));
  EXPECT_THAT(errors, IsEmpty());
  Enter(Qt::Key_F8, v1::MODE_DESIGN);

  Press(Qt::CTRL | Qt::Key_D);
  Settle();
  EXPECT_THAT(AllShown(), SizeIs(6));
  QApplication::clipboard()->setText("a shopping list");
  Press(Qt::CTRL | Qt::Key_V);
  EXPECT_THAT(errors, ElementsAre(HasSubstr("the clipboard holds no objects")));
  Press(Qt::CTRL | Qt::Key_A);
  Press(Qt::Key_Delete);
  Settle();
  EXPECT_THAT(AllShown(), IsEmpty());
}

TEST_F(Tools, AGhostEditsTheScenarioAndItsUnitEditsNow) {
  const EntityId rider = Put("cavalry", 1, {30, 40});
  StartPaused();
  ClickGround(30, 40);
  ClickGround(90, 40, Qt::RightButton);
  RunTicks(130);
  Enter(Qt::Key_F7, v1::MODE_EDIT);
  ASSERT_THAT(editor().marks.all().at("ghosts").ghosts, SizeIs(1));
  Screenshot("tools-ghost");

  const uint64_t revision = status().revision();
  DragGround(Shown(rider).at, {90, 80});
  EXPECT_THAT(Shown(rider).at, IsNear(90, 80, 1));
  EXPECT_EQ(status().revision(), revision);
  DragGround({30, 40}, {30, 80});
  EXPECT_TRUE(editor().selection.ghosts());
  EXPECT_THAT(Start(rider), IsNear(30, 80, 1));

  // What exists only now is deleted now, whatever the switch says.
  ClickButton("scope.now");
  ChooseTemplate("house");
  ClickGround(60, 100);
  Settle();
  EXPECT_THAT(AllShown(), SizeIs(2));
  EXPECT_THAT(editor().outline.objects(), SizeIs(1));
  ClickButton("scope.scenario");
  Press(Qt::Key_Delete);
  Settle();
  EXPECT_THAT(AllShown(), SizeIs(1));
}

TEST_F(Tools, ARefusedPlacementIsNotLeftSelected) {
  Arrange(model::SetEdit(
      "templates.kiosk",
      model::JsonAt(editor().outline.settings(), "templates.house")));
  Arrange(model::SetEdit("templates.kiosk.look.name", R"("Kiosk")"));
  ChooseTemplate("kiosk");
  SlowLink link(editor().remote);
  Drag(viewport(), PixelOf(64, 100), PixelOf(90, 100));
  EXPECT_THAT(Chosen(), SizeIs(1));
  v1::Transaction removal;
  *removal.add_edits() = model::SetEdit("templates.kiosk", "null");
  Must(Other().Transact(removal));
  link.Free();
  EXPECT_THAT(OwnSteps(), IsEmpty());
  EXPECT_THAT(Chosen(), IsEmpty());
}

TEST_F(Tools, EachStrokeIsOneUndoStep) {
  ChooseTemplate("barr");
  DragGround({64, 100}, {90, 100});
  ASSERT_THAT(Chosen(), SizeIs(1));
  EXPECT_NEAR(Shown(Chosen()[0]).degrees, 90, 2);
  EXPECT_EQ(Shown(Chosen()[0]).player, 1);

  Press(Qt::Key_B);
  ChooseTemplate("tree");
  DragGround({30, 100}, {100, 100});
  Screenshot("tools-scatter");
  const tools::Objects wood = AllShown();
  EXPECT_GT(wood.size(), 20);
  for (const tools::Object& one : wood) {
    for (const tools::Object& other : wood) {
      if (one.id < other.id) {
        EXPECT_GT(glm::distance(one.at, other.at), 4);
      }
    }
  }

  Press(Qt::Key_O);
  DragGround({64, 64}, {74, 64});
  EXPECT_NEAR(editor().outline.settings().regions().at("region_1").radius(), 10,
              0.5);
  Press(Qt::Key_C);
  ClickButton("Sand");
  DragGround({30, 30}, {100, 30});
  EXPECT_EQ(editor().session.scene()->terrain().ground(7 * 32 + 16),
            v1::GROUND_SAND);
  Screenshot("tools-paint");
  Press(Qt::Key_R);
  DragGround({30, 30}, {100, 30});
  EXPECT_GT(editor().session.GroundHeight(64, 30), 1);
  EXPECT_THAT(OwnSteps(),
              ElementsAre("place Barracks", "scatter Tree", "draw region_1",
                          "paint sand", "raise the ground"));
  Press(Qt::CTRL | Qt::Key_Z);
  Settle();
  EXPECT_EQ(editor().session.GroundHeight(64, 30), 0);
}

TEST_F(Tools, TheOwnerOfNewObjectsIsNotThePlayedPlayer) {
  ChooseTemplate("archer");
  QTest::keyClick(&Find<QComboBox>("owner"), Qt::Key_Down);
  ClickGround(60, 60);
  Settle();
  ASSERT_THAT(Chosen(), SizeIs(1));
  EXPECT_EQ(Shown(Chosen()[0]).player, 2);
  EXPECT_EQ(editor().player.get(), 1);
}

TEST_F(Tools, BrushesLowerSmoothAndFlatten) {
  const auto height = [this] { return editor().session.GroundHeight(64, 64); };
  Panel("tools");
  ClickButton("tool.lower");
  DragGround({40, 64}, {90, 64});
  const double trench = height();
  EXPECT_LT(trench, -0.5);
  ClickButton("tool.smooth");
  DragGround({40, 64}, {90, 64});
  const double smoothed = height();
  EXPECT_GT(smoothed, trench);
  ClickButton("tool.flatten");
  DragGround({64, 30}, {64, 100});
  EXPECT_GT(height(), smoothed / 2);
  EXPECT_LE(height(), 0);
  EXPECT_THAT(OwnSteps(), ElementsAre("lower the ground", "smooth the ground",
                                      "flatten the ground"));

  ClickButton("tool.paint");
  EXPECT_TRUE(Find("palette").isVisible());
  std::string revealed;
  model::Subscriptions listening;
  editor().reveal_asked.Subscribe(
      listening, [&](const std::string& path) { revealed = path; });
  ClickButton("water-level");
  EXPECT_EQ(revealed, "terrain.water_level");
  Settle();
  Screenshot("tools-water");
}

TEST_F(Tools, ARectangularRegionGoesFromCornerToCorner) {
  Panel("tools");
  ClickButton("tool.region");
  ClickButton("Round, not rectangular");
  DragGround({80, 40}, {40, 60});
  const v1::Region& region =
      editor().outline.settings().regions().at("region_1");
  EXPECT_THAT(glm::vec2(region.x(), region.z()), IsNear(60, 50, 1));
  EXPECT_THAT(glm::vec2(region.width(), region.depth()), IsNear(40, 20, 1));
  EXPECT_EQ(region.radius(), 0);
}

TEST_F(Tools, DeletingAMixedSelectionTakesTheAuthoredFromTheScenario) {
  const EntityId authored = Put("house", 1, {30, 40});
  StartPaused();
  RunTicks(5);
  Enter(Qt::Key_F7, v1::MODE_EDIT);
  ClickButton("scope.now");
  ChooseTemplate("house");
  ClickGround(60, 100);
  Settle();
  ClickButton("scope.scenario");
  Press(Qt::CTRL | Qt::Key_A);
  ASSERT_THAT(Chosen(), SizeIs(2));
  ASSERT_THAT(editor().outline.objects(), SizeIs(1));
  Press(Qt::Key_Delete);
  Settle();
  EXPECT_EQ(editor().outline.Find(authored), nullptr);
  EXPECT_THAT(AllShown(), IsEmpty());
}

TEST_F(Tools, TheCameraKeepsTheGroundUnderThePointer) {
  const model::Camera& camera = editor().camera;
  const float whole = camera.pose().distance;
  const QPoint held = PixelOf(40, 80);
  QWheelEvent wheel(held, viewport().mapToGlobal(held), {}, {0, 480},
                    Qt::NoButton, {}, Qt::NoScrollPhase, false);
  QApplication::sendEvent(&viewport(), &wheel);
  EXPECT_LT(camera.pose().distance, whole * 0.6);
  EXPECT_LE((PixelOf(40, 80) - held).manhattanLength(), 3);
  const QPoint to = held + QPoint(90, 60);
  Drag(viewport(), held, to, Qt::MiddleButton);
  EXPECT_LE((PixelOf(40, 80) - to).manhattanLength(), 3);
  Drag(viewport(), held, held + QPoint(100, 0), Qt::RightButton);
  EXPECT_NEAR(camera.pose().yaw, 30, 1);
  Await("the others to see it", [&] {
    return std::ranges::any_of(status().members(), [&](const v1::Member& one) {
      return one.camera().position().x() == camera.ToMessage().position().x();
    });
  });

  const float near = camera.pose().distance;
  Enter(Qt::Key_F5, v1::MODE_PLAY);
  Enter(Qt::Key_F8, v1::MODE_DESIGN);
  EXPECT_EQ(camera.pose().distance, near);
  OpenBlank();
  EXPECT_EQ(camera.pose().distance, whole);
}

}  // namespace
}  // namespace retake
