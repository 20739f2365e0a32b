#include <QPlainTextEdit>
#include <QTextEdit>
#include <QTreeWidget>

#include "tests/editor/timeline_rig.h"

namespace retake {
namespace {

using ::testing::HasSubstr;

class TakesTest : public TimelineRig {};

TEST_F(TakesTest, APlayersReplayJoinsAsATakeAndShowsItsNote) {
  v1::NotesRequest notes;
  notes.set_note(
      "My <b>spearmen</b> stop at the ford.\nIt happens every time.");
  Must(bo_.SetNotes(notes));
  Must(bo_.Keep(Must(bo_.Export(false)), File("bug-12.retake")));
  PourLava(0, v1::SCOPE_SCENARIO);
  Must(bo_.SetMode(v1::MODE_DESIGN));
  Settle();

  window().shell().actions.Get("file.add-replay")->trigger();
  Dialog();
  Type(QString::fromStdString(File("bug-12.retake")));
  Press(Qt::Key_Return);
  auto& shown = Find<QTextEdit>("take-notes");
  Await("the note", [&] {
    return status().take() == "bug-12" &&
           shown.toPlainText().contains("<b>spearmen</b>");
  });
  EXPECT_TRUE(status().dirty());

  ClickButton("take.notes");
  QWidget& dialog = Dialog();
  Find<QPlainTextEdit>("Expectations").setPlainText("player 1 wins by");
  ClickButton("Save");
  Settle();
  ASSERT_TRUE(dialog.isVisible());
  Screenshot("take-notes-dialog", &dialog);
  Find<QPlainTextEdit>("Expectations").setPlainText("won(1) by 10:00\n");
  ClickButton("Save");
  Await("the expectation",
        [&] { return shown.toPlainText().contains("by 10:00"); });
  AwaitReport();
  EXPECT_FALSE(shown.visibleRegion().isEmpty());
  Screenshot("take-notes");
}

TEST_F(TakesTest, TakesAreForkedRenamedComparedAndDeleted) {
  Panel("takes");
  auto& tree = Find<QTreeWidget>("take-tree");
  const auto choose = [&](const QString& name) {
    QTreeWidgetItem* item = nullptr;
    Await("the take", [&] {
      item = tree.findItems(name, Qt::MatchRecursive).value(0);
      return item != nullptr;
    });
    const QPoint at = tree.visualItemRect(item).center();
    QTest::mouseClick(tree.viewport(), Qt::LeftButton, {}, at);
    return item;
  };
  const QString root = QString::fromStdString(status().take());
  ScrubTo(10);
  ClickButton("take.fork");
  Settle();
  Must(bo_.Run(300));
  const QString fork = QString::fromStdString(status().take());
  EXPECT_EQ(choose(fork)->parent()->text(0), root);
  ClickButton("take.rename");
  Dialog();
  Type("<b>idle</b>");
  Press(Qt::Key_Return);
  Settle();
  EXPECT_EQ(status().take(), "<b>idle</b>");
  EXPECT_THAT(choose("<b>idle</b>")->toolTip(0).toStdString(),
              HasSubstr("&lt;b&gt;idle"));

  choose(root);
  ClickButton("take.compare");
  AwaitReport();
  EXPECT_THAT(Find<QLabel>("impact-verdict").text().toStdString(),
              HasSubstr("<b>idle</b> (now) part at 0:02"));
  Screenshot("compare", &Find("impact-dock"));
  Panel("takes");
  ClickButton("take.switch");
  Settle();
  EXPECT_EQ(status().take(), root.toStdString());

  Must(bo_.SwitchTake("<b>idle</b>"));
  choose(root);
  ClickButton("take.delete");
  Dialog();
  EXPECT_EQ(Must(bo_.ListTakes()).takes_size(), 2);
  ClickButton("Delete");
  Await("its end",
        [&] { return tree.findItems(root, Qt::MatchExactly).empty(); });
}

TEST_F(TakesTest, AForkStartsWhereThePlayheadIsHeading) {
  Panel("takes");
  SlowLink link(editor().remote);
  QTest::mouseClick(&Bar(), Qt::LeftButton, {}, Bar().PixelOf(200));
  ClickButton("take.fork");
  link.Free();
  Settle();
  EXPECT_EQ(status().end_tick(), 200U);
}

TEST_F(TakesTest, WithTheTakeClosedListsAndMapLeaveEachOtherAlone) {
  Press(Qt::Key_F8);
  AwaitMode(v1::MODE_DESIGN);
  const EntityId id =
      std::ranges::find_if(editor().outline.objects(), [](const auto& entry) {
        return entry.second.entity().template_() == "spearman";
      })->first;
  editor().selection.Set({id});
  Panel("takes");
  Activate();
  Find("take-tree").setFocus();
  Settle();
  Press(Qt::Key_Delete);
  Press(Qt::Key_Backspace);
  Settle();
  EXPECT_NE(editor().outline.Find(id), nullptr);
  viewport().setFocus();
  Press(Qt::Key_Delete);
  Settle();
  ASSERT_EQ(editor().outline.Find(id), nullptr);
  AwaitReport();
  EXPECT_TRUE(Impacts().visibleRegion().isEmpty());
}

}  // namespace
}  // namespace retake
