#include <QFileDialog>
#include <QLineEdit>
#include <QMenu>
#include <QMessageBox>
#include <QMimeData>
#include <QSettings>
#include <QTreeWidget>
#include <future>

#include "common/files.h"
#include "common/wire.h"
#include "editor_client/model/editing.h"
#include "tests/editor/forms_rig.h"
#include "tests/support/zero_ad_maps.h"

namespace retake {
namespace {

using ::testing::HasSubstr;

class Window : public FormsRig {
 protected:
  std::string Label(const QString& name) {
    const QLabel& label = Find<QLabel>(name);
    return label.isVisible() ? label.text().toStdString() : "";
  }
  void Rename(const std::string& title) {
    model::Transact(editor(), "rename",
                    {model::SetEdit("info.name", '"' + title + '"')});
  }
  void ChooseFile(const std::string& path) {
    Dialog()
        .findChild<QLineEdit*>("fileNameEdit")
        ->setText(QString::fromStdString(path));
    Press(Qt::Key_Return);
  }
  void Drop(const std::string& path) {
    QMimeData dropped;
    dropped.setUrls({QUrl::fromLocalFile(QString::fromStdString(path))});
    QDragEnterEvent enter({400, 300}, Qt::CopyAction, &dropped, Qt::LeftButton,
                          {});
    QApplication::sendEvent(&window(), &enter);
    ASSERT_TRUE(enter.isAccepted());
    QDropEvent drop({400, 300}, Qt::CopyAction, &dropped, Qt::LeftButton, {});
    QApplication::sendEvent(&window(), &drop);
  }
};

TEST_F(Window, StartsFromAnExampleAndShowsWhatEachModeAllows) {
  EXPECT_FALSE(Enabled("test.play"));
  Screenshot("start");
  ClickButton("river-crossing");
  AwaitMode(v1::MODE_DESIGN);
  const auto offered = [this] {
    std::string words = Label("mode") + ":";
    for (const std::string id : {"play", "pause", "step", "stop"}) {
      if (Enabled("test." + id)) words += " " + id;
    }
    return words;
  };
  EXPECT_EQ(offered(), "Design: play pause");
  Rename("<b>Ford</b> & co");
  Settle();
  EXPECT_EQ(window().windowTitle(), "<b>Ford</b> & co* – Retake");
  EXPECT_THAT(Label("dirty"), HasSubstr("Unsaved"));
  const QAction& undo = *window().shell().actions.Get("edit.undo");
  EXPECT_EQ(undo.text(), "Undo rename");

  ClickButton("test.play");
  AwaitMode(v1::MODE_PLAY);
  EXPECT_EQ(offered(), "Play: pause stop");
  EXPECT_THAT(undo.toolTip().toStdString(),
              HasSubstr("Cannot undo in play mode; enter edit mode first."));
  Press(Qt::Key_Space);
  AwaitMode(v1::MODE_PAUSED);
  EXPECT_EQ(offered(), "Paused: play step stop");
  const Tick tick = status().tick();
  Press(Qt::Key_F10);
  Settle();
  EXPECT_EQ(status().tick(), tick + 1);

  Press(Qt::Key_F1);
  EXPECT_FALSE(Find<QTreeWidget>("shortcuts")
                   .findItems("F10", Qt::MatchContains | Qt::MatchRecursive, 1)
                   .empty());
  Screenshot("help", Find("shortcuts").window());
}

TEST_F(Window, SavesAsksBeforeLosingWorkAndOpensWhatIsDropped) {
  Press(Qt::CTRL | Qt::Key_N);
  Screenshot("new", &Dialog());
  ClickButton("Create");
  AwaitMode(v1::MODE_DESIGN);
  Rename("First");
  Settle();
  Press(Qt::CTRL | Qt::Key_S);
  ChooseFile(File("mission.json"));
  Await("the save", [this] { return !status().dirty(); });
  Rename("Second");
  Settle();
  Press(Qt::CTRL | Qt::Key_S);
  Await("the save", [this] { return !status().dirty(); });
  EXPECT_THAT(Must(ReadFile(File("mission.json"))), HasSubstr("Second"));
  EXPECT_EQ(gui::FileCommands::RecentFiles().join(' ').toStdString(),
            File("mission.json"));

  Rename("Third");
  Settle();
  Press(Qt::CTRL | Qt::Key_Q);
  Dialog();
  ClickButton("Cancel");
  EXPECT_TRUE(window().isVisible());
  Drop(File("mission.json"));
  Screenshot("unsaved", &Dialog());
  ClickButton("Discard");
  Await("the file", [this] { return status().scenario() == "Second"; });

  Must(WriteFile(File("broken.json"), "{\n  \"retake_scenario\": ?"));
  Drop(File("broken.json"));
  Await("the error",
        [this] { return Label("remark").starts_with("broken.json"); });
  EXPECT_THAT(Label("remark"), HasSubstr("line 2"));
  EXPECT_EQ(status().scenario(), "Second");
}

TEST_F(Window, ExportsATakeAndOpensItAgainFromTheRecentFiles) {
  OpenBlank();
  Press(Qt::Key_F6);
  AwaitMode(v1::MODE_PAUSED);
  Press(Qt::Key_F9);
  Settle();
  Press(Qt::Key_F7);
  AwaitMode(v1::MODE_EDIT);
  model::Transact(editor(), "",
                  {model::SetEdit("players.1.resources.food", "7")});
  Settle();
  Press(Qt::CTRL | Qt::Key_E);
  ChooseFile(File("bug.retake"));
  ClickButton("Re-simulate and save");
  Await("the replay", [] { return !gui::FileCommands::RecentFiles().empty(); });
  const uint64_t hash = Must(Other().GetStatus()).hash();

  OpenExample();
  QMenu& recent = *window().shell().actions.Get("file.recent")->menu();
  recent.popup({200, 200});
  QTest::mouseClick(&recent, Qt::LeftButton, {},
                    recent.actionGeometry(recent.actions().front()).center());
  AwaitMode(v1::MODE_PAUSED);
  Settle();
  Press(Qt::Key_End);
  Settle();
  EXPECT_EQ(status().tick(), 300);
  EXPECT_EQ(status().hash(), hash);
}

TEST_F(Window, OpensADroppedZeroAdMap) {
  const std::filesystem::path map = ZeroAdMapsFolder() / "combat_demo.xml";
  if (!std::filesystem::exists(map)) GTEST_SKIP() << kZeroAdMapsHint;
  Drop(map);
  AwaitMode(v1::MODE_DESIGN);
  EXPECT_GT(editor().outline.objects().size(), 100);
}

TEST_F(Window, ExportsAMapForZeroAd) {
  OpenBlank();
  Rename("Bare field");
  Settle();
  window().shell().actions.Get("file.export-0ad")->trigger();
  ChooseFile(File("field.xml"));
  Await("the map",
        [this] { return std::filesystem::exists(File("field.xml")); });
  Calm();
  EXPECT_THAT(Must(ReadFile(File("field.xml"))), HasSubstr("Bare field"));
  EXPECT_TRUE(std::filesystem::exists(File("field.pmp")));
  EXPECT_TRUE(status().dirty());
}

TEST_F(Window, WhatIsBeingTypedIsSavedAndOutlastsTheServer) {
  OpenBlank();
  editor().reveal_asked.Emit("info.name");
  Overtype("info.name", "Half typed");
  Press(Qt::CTRL | Qt::Key_S);
  ChooseFile(File("typed.json"));
  Await("the file",
        [this] { return std::filesystem::exists(File("typed.json")); });
  Calm();
  Overtype("info.name", "Typed on");
  Press(Qt::CTRL | Qt::Key_S);
  Calm();
  EXPECT_THAT(Must(ReadFile(File("typed.json"))), HasSubstr("Typed on"));

  Overtype("info.name", "Cut off");
  KillServer();
  Await("the banner", [this] { return !Label("outage").empty(); });
  StartServer();
  Await("the server", [this] { return Label("outage").empty(); });
  EXPECT_EQ(TextOf("info.name"), "Cut off");
  EXPECT_EQ(status().scenario(), "Typed on");
  Press(Qt::CTRL | Qt::Key_Q);
  EXPECT_THAT(dynamic_cast<QMessageBox&>(Dialog()).text().toStdString(),
              HasSubstr("lose"));
  ClickButton("Cancel");
  Shown("info.name").setFocus();
  Press(Qt::Key_Return);
  Await("the edit", [this] { return status().scenario() == "Cut off"; });
}

TEST_F(Window, NothingOvertakesARenamingThatWaitsForAnEarlierEdit) {
  OpenBlank();
  AddEntry("Regions", "region");
  Press(Qt::CTRL | Qt::Key_S);
  ChooseFile(File("slow.json"));
  Await("the save", [this] { return !status().dirty(); });
  const auto rename_on_a_slow_link =
      [this](const QString& from, const QString& to, QKeyCombination then) {
        SlowLink link(editor().remote);
        Overtype("regions." + from + ".radius", QString::number(to.size()));
        Press(Qt::Key_Return);
        Overtype("regions." + from + " key", to);
        Press(Qt::Key_Return);
        Press(then);
        link.Free();
        Calm();
      };
  rename_on_a_slow_link("region", "ford", Qt::CTRL | Qt::Key_S);
  EXPECT_THAT(Must(ReadFile(File("slow.json"))), HasSubstr("\"ford\""));
  rename_on_a_slow_link("ford", "crossing", Qt::Key_F5);
  AwaitMode(v1::MODE_PLAY);
  EXPECT_TRUE(scenario().regions().contains("crossing"));
}

TEST_F(Window, FormsGoOnWithAServerThatComesBackFromABackup) {
  OpenBlank();
  AddEntry("Regions", "region");
  const auto restart_after_copying = [this](const std::string& from,
                                            const std::string& to) {
    KillServer();
    Await("the banner", [this] { return !Label("outage").empty(); });
    std::filesystem::remove_all(File(to));
    std::filesystem::copy(File(from), File(to),
                          std::filesystem::copy_options::recursive);
    StartServer();
    Await("the server", [this] { return Label("outage").empty(); });
  };
  restart_after_copying("data", "backup");
  Enter("regions.region.radius", "7");
  restart_after_copying("backup", "data");
  Enter("regions.region key", "ford");
  EXPECT_NE(scenario().regions().at("ford").radius(), 7);
}

TEST_F(Window, TheOutlineIsNeverBehindAndAHugeGestureIsOneStep) {
  OpenBlank();
  model::Subscriptions listening;
  editor().session.changed.Subscribe(listening, [this](const model::Moment&) {
    EXPECT_GE(editor().outline.revision(), status().revision());
  });
  v1::Edit dab;
  v1::Brush& brush = *dab.mutable_world()->mutable_brush();
  brush.set_tool(v1::Brush::TOOL_RAISE);
  brush.set_radius(2);
  brush.set_amount(0.001);
  model::LiveEdit stroke(editor(), "a long stroke");
  stroke.Append(model::Edits(kMaxInteractionEdits + 1, dab));
  stroke.Commit();
  Settle();
  EXPECT_DOUBLE_EQ(editor().session.GroundHeight(0, 0), 10.001);
}

TEST(Lane, ANewerJobReplacesAWaitingOneButNeverPassesAnOrderedOne) {
  std::string done;
  std::promise<void> go;
  std::promise<void> finished;
  model::Lane lane;
  lane.Add("", [&go] { go.get_future().wait(); });
  for (const char job : std::string_view("ab!cd")) {
    lane.Add(job == '!' ? "" : "seek", [&done, job] { done += job; });
  }
  lane.Add("", [&finished] { finished.set_value(); });
  go.set_value();
  finished.get_future().wait();
  EXPECT_EQ(done, "b!d");
}

TEST_F(Window, PanelsRememberTheirPlace) {
  OpenBlank();
  auto& bench = *window().findChild<QMainWindow*>();
  bench.addDockWidget(Qt::TopDockWidgetArea,
                      &Find<QDockWidget>("timeline-dock"));
  ASSERT_TRUE(window().close());
  Desk next(Address(), "ann");
  EXPECT_EQ(next.window().findChild<QMainWindow*>()->dockWidgetArea(
                &next.Find<QDockWidget>("timeline-dock")),
            Qt::TopDockWidgetArea);
}

TEST_F(Window, OutlivesItsServerAndDeliversWhatWasOnItsWay) {
  OpenBlank();
  Rename("Before");
  Settle();
  KillServer();
  Rename("Meanwhile");
  Await("the banner", [this] { return !Label("outage").empty(); });
  EXPECT_FALSE(Enabled("test.play"));
  EXPECT_NE(editor().session.scene(), nullptr);
  Screenshot("outage");
  StartServer();
  Await("the edit", [this] { return status().scenario() == "Meanwhile"; });
  EXPECT_EQ(Label("outage"), "");
  Press(Qt::CTRL | Qt::Key_Z);
  Settle();
  EXPECT_EQ(status().scenario(), "Before");
}

TEST_F(Window, ConnectsOnlyToAServerThatAnswers) {
  OpenExample();
  Must(Other().CopySession("default", "copy"));
  Press(Qt::CTRL | Qt::Key_K);
  QWidget& dialog = Dialog();
  auto& server = *dialog.findChild<QComboBox*>("Server");
  server.setEditText(QString::fromStdString("unix:" + File("nobody.sock")));
  ClickButton("Connect");
  Await("the refusal",
        [this] { return Label("verdict").starts_with("No server answers"); });
  Screenshot("connect", &dialog);
  EXPECT_EQ(editor().session.link(), model::Link::kLive);
  server.setEditText(QString::fromStdString(Address()));
  dialog.findChild<QComboBox*>("Session")->setEditText("copy");
  ClickButton("Connect");
  Await("the copy", [this] {
    return editor().options.session == "copy" &&
           !editor().outline.objects().empty();
  });
}

}  // namespace
}  // namespace retake
