#include "editor_client/gui/lists/line_list.h"
#include "editor_client/model/editing.h"
#include "tests/editor/window_rig.h"

namespace retake {
namespace {

using ::testing::HasSubstr;

class Lists : public WindowTest {
 protected:
  gui::LineList& LinesOf(const QString& panel) {
    return dynamic_cast<gui::LineList&>(Find(panel + "-lines"));
  }
  // Waits for a line that holds `text`.
  int RowWith(const QString& panel, const QString& text) {
    const std::vector<gui::Line>& lines = LinesOf(panel).lines();
    const auto find = [&] {
      return std::ranges::find_if(lines, [&text](const gui::Line& line) {
        return (line.text + line.detail).contains(text);
      });
    };
    Await(text.toStdString(), [&] { return find() != lines.end(); });
    return static_cast<int>(find() - lines.begin());
  }
  void ClickLine(const QString& panel, const QString& text) {
    gui::LineList& list = LinesOf(panel);
    QListWidgetItem* item = list.item(RowWith(panel, text));
    list.scrollToItem(item);
    QTest::mouseClick(list.viewport(), Qt::LeftButton, {},
                      list.visualItemRect(item).center());
    Settle();
  }
  void Entitle(const std::string& title) {
    model::Transact(editor(), "call it " + title,
                    {model::SetEdit("info.name", '"' + title + '"')});
    Settle();
  }
  void SetAsBo(const std::string& path, const std::string& json) {
    v1::Transaction edit;
    *edit.add_edits() = model::SetEdit(path, json);
    Must(Other().Transact(edit));
    Settle();
  }
};

TEST_F(Lists, HistoryGoesToAnOwnStepAndSkipsOneThatIsBuiltOn) {
  OpenBlank();
  Panel("history");
  for (const char* title : {"one", "<b>two</b>", "three"}) Entitle(title);
  ClickLine("history", "call it one");
  EXPECT_EQ(status().scenario(), "one");
  Await("the undone steps in grey", [this] {
    return LinesOf("history").lines()[1].colour == gui::ink::kDisabled;
  });
  ClickLine("history", "call it <b>two</b>");
  EXPECT_EQ(status().scenario(), "<b>two</b>");

  SetAsBo("info.name", R"("Bo's")");
  ClickLine("history", "info.name");
  EXPECT_EQ(status().scenario(), "Bo's");
  EXPECT_THAT(Find<QLabel>("history-why-not").text().toStdString(),
              HasSubstr("'bo'"));
  Screenshot("history", &Find("history-dock"));
  ClickButton("Skip");
  Await("the skip", [this] { return LinesOf("history").count() == 4; });
  EXPECT_EQ(editor().session.Availability(v1::ACTION_UNDO).subject(),
            "call it one");
  ClickButton("Log");
  EXPECT_EQ(RowWith("history", "redo call it <b>two</b>"), 1);
  Screenshot("log", &Find("history-dock"));
}

TEST_F(Lists, LintFollowsEditsOnlyWhileInSightAndLeadsToTheFinding) {
  OpenExample();
  Panel("people");
  v1::Transaction lava;
  v1::Brush& brush = *lava.add_edits()->mutable_world()->mutable_brush();
  brush.set_tool(v1::Brush::TOOL_PAINT);
  brush.set_ground(v1::GROUND_LAVA);
  brush.set_radius(30);
  brush.mutable_at()->set_x(130);
  brush.mutable_at()->set_z(192);
  Must(Other().Transact(lava));
  Settle();
  Settle();
  EXPECT_EQ(LinesOf("lint").count(), 0);

  const v1::Findings found = Must(Other().Lint());
  const auto placed =
      std::ranges::find_if(found.findings(), &v1::Finding::has_at);
  ASSERT_NE(placed, found.findings().end());
  std::string revealed;
  model::Subscriptions subscriptions;
  editor().reveal_asked.Subscribe(
      subscriptions, [&revealed](const std::string& path) { revealed = path; });
  Panel("lint");
  ClickLine("lint", QString::fromStdString(placed->path()));
  Screenshot("lint", &Find("lint-dock"));
  EXPECT_EQ(revealed, placed->path());
  EXPECT_NEAR(editor().camera.pose().target.x, placed->at().x(), 0.01);
  Must(Other().Undo());
  Await("a clean scenario", [this] { return LinesOf("lint").count() == 0; });
}

TEST_F(Lists, PeopleLeadToAnothersCameraAndPlayhead) {
  OpenBlank();
  const client::Client bo = Other("<i>bo</i>");
  Must(bo.SetMode(v1::MODE_PAUSED));
  Must(bo.Run(50));
  v1::Camera camera;
  camera.mutable_position()->set_y(60);
  camera.mutable_target()->set_x(30);
  camera.mutable_target()->set_z(40);
  Must(bo.SetCamera(camera));
  Must(bo.SeekPrivately(20));
  Panel("people");
  RowWith("people", "ann (you)");
  ClickLine("people", "<i>bo</i>");
  ClickButton("Go to their camera");
  EXPECT_EQ(editor().camera.pose().target, glm::vec3(30, 0, 40));
  ClickButton("Go to their playhead");
  Await("the playhead", [this] { return status().tick() == 20; });
  EXPECT_EQ(status().shared_tick(), 50U);
}

}  // namespace
}  // namespace retake
