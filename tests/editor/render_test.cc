#include <fmt/format.h>

#include <QOpenGLDebugLogger>
#include <QOpenGLExtraFunctions>
#include <QOpenGLWidget>
#include <QScopeGuard>
#include <map>
#include <set>

#include "common/built_in_roster.h"
#include "editor_client/gui/render/stage.h"
#include "editor_client/model/editing.h"
#include "editor_client/model/transport.h"
#include "tests/editor/window_rig.h"

namespace retake {
namespace {

using ::testing::IsEmpty;
using Tint = std::function<bool(QColor)>;

bool IsMagenta(QColor c) {
  return c.red() > c.green() + 70 && c.blue() > c.green() + 70;
}
bool IsFiery(QColor c) { return c.red() > 220 && c.blue() < 60; }
bool IsWatery(QColor c) { return c.blue() > c.red() + 50; }
bool IsGrassy(QColor c) {
  return c.green() > c.red() + 10 && c.green() > c.blue() + 30;
}
bool IsWhite(QColor c) {
  return c.red() > 225 && c.green() > 225 && c.blue() > 225;
}

v1::Edit Dab(v1::Brush::Tool tool, double x, double z) {
  v1::Edit edit;
  v1::Brush& brush = *edit.mutable_world()->mutable_brush();
  brush.set_tool(tool);
  brush.mutable_at()->set_x(x);
  brush.mutable_at()->set_z(z);
  brush.set_radius(14);
  tool == v1::Brush::TOOL_PAINT ? brush.set_ground(v1::GROUND_LAVA)
                                : brush.set_amount(30);
  return edit;
}

v1::Edit Put(const std::string& name, double x, double z) {
  return model::SetEdit(
      "entities." + UuidFromName(name),
      fmt::format(R"({{"template": "{}", "player": 1, "x": {}, "z": {}}})",
                  name, x, z));
}

// Counts the pixels of a tint near a place.
int CountNear(Desk& desk, double x, double z, const Tint& tint,
              int reach = 24) {
  const QImage image =
      desk.Find("scene")
          .grab(QRect(desk.PixelOf(x, z) - QPoint(reach, reach),
                      QSize(2 * reach, 2 * reach)))
          .toImage();
  int count = 0;
  for (int i = 0; i < image.width() * image.height(); ++i) {
    if (tint(image.pixelColor(i % image.width(), i / image.width()))) ++count;
  }
  return count;
}

// What both views must show. The desk has a blank map of 32 tiles.
void ExpectTheSceneToShow(Desk& desk, const client::Client& other) {
  model::Editor& editor = desk.editor();
  const auto await = [&desk](const std::string& what, double x, double z,
                             const Tint& tint) {
    Await(what, [&] { return CountNear(desk, x, z, tint) > 12; });
  };
  editor.camera.SetPose(
      {{64, editor.session.GroundHeight(64, 64), 64}, 110, 0, 65});
  await("grass", 64, 64, IsGrassy);
  EXPECT_EQ(CountNear(desk, 40, 80, IsFiery) +
                CountNear(desk, 88, 80, IsWatery) +
                CountNear(desk, 50, 50, IsMagenta),
            0);
  model::Transact(editor, "stage",
                  {Dab(v1::Brush::TOOL_PAINT, 40, 80),
                   Dab(v1::Brush::TOOL_LOWER, 88, 80), Put("cavalry", 50, 50)});
  await("lava", 40, 80, IsFiery);
  await("water", 88, 80, IsWatery);
  model::Transact(
      editor, "dye",
      {model::SetEdit("players.1.colour", R"({"r": 255, "g": 0, "b": 255})")});
  await("the player's colour", 50, 50, IsMagenta);
  desk.Settle();

  const EntityId rider = EntityIdOf(UuidFromName("cavalry"));
  const int unselected = CountNear(desk, 50, 50, IsWhite);
  editor.selection.Set({rider});
  EXPECT_GT(CountNear(desk, 50, 50, IsWhite), unselected + 12);

  editor.selection.Clear();
  const Tint bar = [](QColor c) {
    return c.red() > 220 && c.green() > 140 && c.blue() < 90;
  };
  EXPECT_EQ(CountNear(desk, 50, 50, bar, 50), 0);
  model::Transact(
      editor, "hurt",
      {model::SetEdit("entities." + UuidFromName("cavalry") + ".health",
                      "80")});
  Await("the health bar", [&] { return CountNear(desk, 50, 50, bar, 50) > 3; });

  editor.marks.Set("test",
                   {.rings = {{{80, 50}, 2, 0xffff00ff}},
                    .lines = {{{{64, 0, -5000}, {64, 0, 44}}, 0xffff00ff}},
                    .ghosts = {{"house", 1, {64, 70}}}});
  EXPECT_GT(CountNear(desk, 80, 50, IsMagenta), 12);
  EXPECT_GT(CountNear(desk, 64, 40, IsMagenta), 12)
      << "a line from behind the camera";
  EXPECT_EQ(CountNear(desk, 64, 70, IsGrassy, 4), 0) << "the ghost";
  editor.marks.Clear("test");
  EXPECT_EQ(CountNear(desk, 80, 50, IsMagenta), 0);
  EXPECT_GT(CountNear(desk, 64, 70, IsGrassy, 4), 50);

  const auto picture = [&desk] { return desk.Find("scene").grab().toImage(); };
  const auto changes_the_picture = [&](const std::string& command) {
    const QImage before = picture();
    desk.window().shell().actions.Get(command)->trigger();
    return picture() != before;
  };
  model::Transact(
      editor, "guides",
      {model::SetEdit("regions.camp", R"({"x": 64, "z": 64, "radius": 9})"),
       model::SetEdit("editor.grid_spacing", "8")});
  desk.Settle();
  EXPECT_TRUE(changes_the_picture("view.regions"));
  EXPECT_TRUE(changes_the_picture("view.grid"));

  client::SnapshotMirror watching = other.Watch();
  Must(watching.Advance());
  const v1::SessionStatus shared = Must(other.Select(std::vector{rider}));
  const QColor theirs(
      std::ranges::find(shared.members(), "bo", &v1::Member::user)->colour());
  await("the other's ring", 50, 50, [theirs](QColor c) {
    return std::abs(c.red() - theirs.red()) +
               std::abs(c.green() - theirs.green()) +
               std::abs(c.blue() - theirs.blue()) <
           30;
  });
}

class Render : public WindowTest {
 protected:
  QOpenGLWidget& View() { return Find<QOpenGLWidget>("gl-view"); }

  // Asks OpenGL itself which names are in use.
  std::map<std::string, int> CountGlObjects() {
    View().grabFramebuffer();
    View().makeCurrent();
    QOpenGLExtraFunctions& gl = *View().context()->extraFunctions();
    std::map<std::string, int> counts;
    for (GLuint name = 1; name < 5000; ++name) {
      counts["buffers"] += gl.glIsBuffer(name);
      counts["textures"] += gl.glIsTexture(name);
      counts["vertex arrays"] += gl.glIsVertexArray(name);
      counts["programs"] += gl.glIsProgram(name);
      counts["shaders"] += gl.glIsShader(name);
      counts["framebuffers"] += gl.glIsFramebuffer(name);
      counts["renderbuffers"] += gl.glIsRenderbuffer(name);
    }
    return counts;
  }

  void PlayAndStop() {
    Press(Qt::Key_F5);
    Await("some ticks", [this] { return status().tick() >= 2; });
    View().grabFramebuffer();
    ClickButton("test.stop");
    AwaitMode(v1::MODE_DESIGN);
  }
};

TEST_F(Render, ShowsTheSceneAndItsMarks) {
  OpenBlank();
  ExpectTheSceneToShow(*this, Other());
  Press(Qt::Key_T);
  EXPECT_TRUE(editor().camera.top_down());
  EXPECT_GT(CountNear(*this, 40, 80, IsFiery), 12);
  window().shell().actions.Get("view.smooth-edges")->trigger();
  EXPECT_GT(CountNear(*this, 50, 50, IsMagenta), 12);

  const auto noon = View().grabFramebuffer().pixelColor(PixelOf(64, 64));
  model::Transact(editor(), "night",
                  {model::SetEdit("lighting.sun_elevation", "-20")});
  Settle();
  EXPECT_LT(View().grabFramebuffer().pixelColor(PixelOf(64, 64)).value(),
            0.7 * noon.value());
}

TEST_F(Render, ShowsTheSameFromAboveWithoutOpenGl) {
  OpenBlank();
  qputenv("RETAKE_NO_OPENGL", "1");
  const auto restore = qScopeGuard([] { qunsetenv("RETAKE_NO_OPENGL"); });
  Desk plain(Address(), "cy");
  plain.Settle();
  EXPECT_EQ(plain.window().findChild<QOpenGLWidget*>(), nullptr);
  EXPECT_FALSE(plain.Enabled("view.top-down"));
  plain.editor().camera.SetTopDown(false);
  EXPECT_TRUE(plain.editor().camera.top_down());
  ExpectTheSceneToShow(plain, Other());
  plain.Screenshot("flat");
}

TEST_F(Render, PlayAndStopLeakNothingAndRaiseNoErrors) {
  OpenExample();
  PlayAndStop();
  const std::map<std::string, int> at_first = CountGlObjects();
  EXPECT_GT(at_first.at("buffers"), 0);
  QStringList errors;
  QOpenGLDebugLogger logger;
  ASSERT_TRUE(logger.initialize());
  QObject::connect(
      &logger, &QOpenGLDebugLogger::messageLogged,
      [&errors](const QOpenGLDebugMessage& message) {
        if (message.severity() == QOpenGLDebugMessage::HighSeverity)
          errors.push_back(message.message());
      });
  logger.startLogging(QOpenGLDebugLogger::SynchronousLogging);

  for (int round = 0; round < 4; ++round) PlayAndStop();
  // A map of another size gets new textures.
  OpenBlank();
  EXPECT_EQ(CountGlObjects(), at_first);
  EXPECT_THAT(errors, IsEmpty());

  // Both checks notice what they are for.
  QOpenGLExtraFunctions& gl = *View().context()->extraFunctions();
  GLuint leaked = 0;
  gl.glGenBuffers(1, &leaked);
  gl.glBindBuffer(GL_ARRAY_BUFFER, leaked);
  gl.glEnable(GL_RGBA);
  EXPECT_EQ(errors.size(), 1);
  EXPECT_NE(CountGlObjects(), at_first);
  logger.stopLogging();
}

// The new context gets the whole terrain, and the old only what the brushes
// changed.
TEST_F(Render, DrawsTheSameInANewContext) {
  OpenExample();
  QOpenGLWidget& view = View();
  editor().camera.ShowWholeMap();
  view.grabFramebuffer();
  model::Transact(editor(), "brush",
                  {Dab(v1::Brush::TOOL_RAISE, 120, 120),
                   Dab(v1::Brush::TOOL_PAINT, 280, 240)});
  Settle();
  const QImage before = view.grabFramebuffer();
  const QPointer<QOpenGLContext> first = view.context();
  QWidget* home = view.parentWidget();
  view.setParent(nullptr);
  view.show();
  const QImage after = view.grabFramebuffer();
  view.setParent(home);
  EXPECT_TRUE(first.isNull());
  EXPECT_TRUE(after == before);
}

TEST_F(Render, MinimapShowsThePlayersAndMovesTheCamera) {
  OpenBlank();
  model::Transact(
      editor(), "stage",
      {Put("house", 32, 96),
       model::SetEdit("players.1.colour", R"({"r": 255, "g": 0, "b": 255})")});
  QWidget& minimap = Panel("minimap");
  const int quarter = (std::min(minimap.width(), minimap.height()) - 8) / 4;
  const QPoint north_west = minimap.rect().center() - QPoint(quarter, quarter);
  Await("the house", [&] {
    return IsMagenta(minimap.grab().toImage().pixelColor(north_west));
  });
  Drag(minimap, minimap.rect().center(), north_west);
  EXPECT_NEAR(editor().camera.pose().target.x, 32, 2);
  EXPECT_NEAR(editor().camera.pose().target.z, 96, 2);
}

TEST(Shapes, EveryBuiltInModelHasOneThatDiffersFromAllOthers) {
  for (const auto& [name, source] : BuiltInRoster().templates()) {
    EXPECT_EQ(gui::ShapeFor(name, source.kind(), source.look().model()).name,
              name);
  }
  EXPECT_EQ(gui::ShapeFor("dragon", v1::KIND_UNIT, "dragon").name, "unit");
  EXPECT_EQ(gui::ShapeFor("gaia/tree/date_palm", v1::KIND_FEATURE, "tree").name,
            "palm");
  std::set<std::vector<float>> outlines;
  for (const gui::Shape& shape : gui::AllShapes()) {
    std::vector<float> outline;
    for (const gui::MeshVertex& vertex : shape.fine) {
      outline.insert(outline.end(),
                     {vertex.place.x, vertex.place.y, vertex.place.z});
    }
    EXPECT_TRUE(outlines.insert(outline).second) << shape.name;
    EXPECT_LE(shape.coarse.size(), shape.fine.size()) << shape.name;
  }
}

TEST_F(Render, UnitsGlideFromTickToTickButJumpOnASeek) {
  OpenBlank();
  model::Transact(editor(), "stage", {Put("worker", 50, 50)});
  Settle();
  model::Editor offline([](const std::function<void()>&) {});
  const gui::Stage stage(offline);
  // Where the worker is first drawn when it has come to `x`.
  const auto drawn_at = [&](v1::Mode mode, Tick tick, int x) {
    model::Moment moment = editor().session.moment();
    auto scene = std::make_shared<v1::Scene>(*moment.scene);
    scene->mutable_entities()->set_x(0, x * 1000);
    moment.scene = scene;
    moment.entities_version = x;
    moment.status.set_mode(mode);
    moment.status.set_tick(tick);
    offline.session.Show(moment);
    return stage.entities().at(0).At(stage.progress()).at.x;
  };
  EXPECT_FLOAT_EQ(drawn_at(v1::MODE_PLAYBACK, 10, 50), 50);
  EXPECT_FLOAT_EQ(drawn_at(v1::MODE_PLAYBACK, 11, 52), 50);
  EXPECT_FLOAT_EQ(stage.entities().at(0).At(0.5F).at.x, 51);
  EXPECT_FLOAT_EQ(drawn_at(v1::MODE_PLAYBACK, 90, 54), 54);
  EXPECT_FLOAT_EQ(drawn_at(v1::MODE_PAUSED, 91, 56), 56);
}

}  // namespace
}  // namespace retake
