#include <QMimeData>
#include <QTreeView>
#include <QTreeWidget>
#include <memory>

#include "tests/editor/forms_rig.h"

namespace retake {
namespace {

class InspectorTest : public FormsRig {
 protected:
  InspectorTest() {
    OpenBlank();
    BoEdits(
        {Placing(
             "hero",
             R"("template": "archer", "player": 1, "x": 10, "z": 10, "name": "hero")"),
         Placing("guard",
                 R"("template": "archer", "player": 1, "x": 20, "z": 10)"),
         Placing(
             "foe",
             R"("template": "spearman", "player": 2, "x": 120, "z": 120)")});
    Panel("inspector");
  }

  static v1::Edit Placing(const std::string& key, const std::string& members) {
    return model::SetEdit("entities." + UuidFromName(key), "{" + members + "}");
  }
  static EntityId Id(const std::string& key) {
    return EntityIdOf(UuidFromName(key));
  }
  const v1::Entity& Authored(const std::string& key) {
    return editor().outline.Find(Id(key))->entity();
  }

  QTreeView& Tree() {
    Panel("outliner");
    return Find<QTreeView>("outliner.tree");
  }
  // Invalid if no row starts with `text`.
  QModelIndex Row(const QString& text) {
    const QAbstractItemModel& model = *Tree().model();
    return model
        .match(model.index(0, 0), Qt::DisplayRole, text, 1,
               Qt::MatchStartsWith | Qt::MatchRecursive)
        .value(0);
  }
  void ClickRow(const QString& text) {
    QTest::mouseClick(Tree().viewport(), Qt::LeftButton, {},
                      Tree().visualRect(Row(text)).center());
  }
};

TEST_F(InspectorTest, SeveralObjectsChangeInOneStep) {
  editor().selection.Set({Id("hero"), Id("guard")});
  EXPECT_EQ(Shown<QLineEdit>("inspector.x").placeholderText(), "mixed");
  EXPECT_EQ(TextOf("inspector.z"), "10");
  Screenshot("inspector-several");
  Enter("inspector.z", "33.5");
  EXPECT_EQ(UndoLabel(), "Move 2 objects");
  EXPECT_EQ(Authored("hero").z(), 33.5);
  EXPECT_EQ(Authored("guard").z(), 33.5);
  EXPECT_EQ(Authored("guard").x(), 20);
  Choose("inspector.template", "cav");
  EXPECT_EQ(Authored("hero").template_(), "cavalry");
  EXPECT_EQ(Authored("guard").template_(), "cavalry");

  // What is being typed goes to the objects that it was typed for.
  Overtype("inspector.health", "7");
  editor().selection.Set({Id("foe")});
  Calm();
  EXPECT_EQ(Authored("guard").health(), 7);
  EXPECT_EQ(Authored("foe").health(), 0);
}

TEST_F(InspectorTest, SpaceAndDeleteInAFieldAreOnlyTyping) {
  Must(Other().SetMode(v1::MODE_EDIT));
  AwaitMode(v1::MODE_EDIT);
  editor().selection.Set({Id("guard")});
  Overtype("inspector.name", "x<i>old</i>");
  Press(Qt::Key_Space);
  Type("guard");
  Press(Qt::Key_Home);
  Press(Qt::Key_Delete);
  Press(Qt::Key_Return);
  Calm();
  EXPECT_EQ(status().mode(), v1::MODE_EDIT);
  ASSERT_NE(editor().outline.Find(Id("guard")), nullptr);
  EXPECT_EQ(Authored("guard").name(), "<i>old</i> guard");
  EXPECT_EQ(Shown<QLabel>("inspector.title").text(), "<i>old</i> guard");
  EXPECT_EQ(Shown<QLabel>("inspector.title").textFormat(), Qt::PlainText);

  Must(Other().SetMode(v1::MODE_PLAY));
  AwaitMode(v1::MODE_PLAY);
  Tree();
  Overtype("outliner.search", "a");
  Press(Qt::Key_Space);
  Calm();
  EXPECT_EQ(status().mode(), v1::MODE_PLAY);
}

TEST_F(InspectorTest, InATestItIsLiveAndHonoursTheScope) {
  BoSets(
      "triggers.t",
      R"({"effects": [{"spawn": {"template": "worker", "player": 1, "x": 30, "z": 60}}]})");
  Must(Other().SetMode(v1::MODE_PAUSED));
  Must(Other().Run(2));
  Calm();
  const auto& ids = editor().session.scene()->entities().id();
  editor().selection.Set({*std::ranges::find_if(
      ids, [&](EntityId id) { return editor().outline.Find(id) == nullptr; })});
  EXPECT_EQ(TextOf("inspector.z"), "60");
  EXPECT_TRUE(Shown<QLineEdit>("inspector.z").isReadOnly());
  Await("the state", [&] {
    return !Find<QTreeWidget>("inspector.state")
                .findItems("Health", Qt::MatchExactly)
                .empty();
  });
  Screenshot("inspector-live");

  Must(Other().SetMode(v1::MODE_EDIT));
  AwaitMode(v1::MODE_EDIT);
  EXPECT_TRUE(Shown<QLineEdit>("inspector.z").isReadOnly());
  ClickButton("Edit now");
  Calm();
  const uint64_t revision = status().revision();
  Enter("inspector.z", "70");
  EXPECT_EQ(TextOf("inspector.z"), "70");
  EXPECT_EQ(Must(Other().ListInputs()).inputs_size(), 1);
  EXPECT_EQ(status().revision(), revision);

  editor().selection.Set({Id("hero")}, /*ghosts=*/true);
  Enter("inspector.z", "15");
  EXPECT_EQ(Authored("hero").z(), 15);
}

TEST_F(InspectorTest, TheOutlinerSelectsRenamesAndReparents) {
  editor().selection.Set({Id("guard")});
  EXPECT_TRUE(Tree().isExpanded(Row("archer × 1")));
  EXPECT_EQ(Tree().selectionModel()->selectedIndexes().size(), 1);
  const std::unique_ptr<QMimeData> dragged(
      Tree().model()->mimeData(Tree().selectionModel()->selectedIndexes()));
  const QPoint onto = Tree().visualRect(Row("hero")).center();
  QDragEnterEvent enter(onto, Qt::MoveAction, dragged.get(), Qt::LeftButton,
                        {});
  QDropEvent drop(onto, Qt::MoveAction, dragged.get(), Qt::LeftButton, {});
  QApplication::sendEvent(Tree().viewport(), &enter);
  QApplication::sendEvent(Tree().viewport(), &drop);
  Calm();
  EXPECT_EQ(Authored("guard").parent(), UuidFromName("hero"));
  EXPECT_EQ(Row("archer ").parent(), Row("hero"));
  EXPECT_EQ(TextOf("inspector.x"), "20");

  Tree().expand(Row("hero"));
  Tree().collapse(Row("Player 2"));
  ClickRow("hero");
  EXPECT_THAT(editor().selection.ids(), testing::ElementsAre(Id("hero")));
  QTest::mouseDClick(Tree().viewport(), Qt::LeftButton, {},
                     Tree().visualRect(Row("hero")).center());
  EXPECT_EQ(editor().camera.pose().target.x, 10);
  Tree().setFocus();
  Press(Qt::Key_F2);
  Type("Queen Ada");
  Press(Qt::Key_Return);
  QTest::qWait(1);
  Calm();
  EXPECT_EQ(Authored("hero").name(), "Queen Ada");
  EXPECT_TRUE(Tree().isExpanded(Row("Queen Ada")));

  // So many that the tree is built anew.
  model::Edits forest;
  for (int i = 0; i < 300; ++i) {
    forest.push_back(
        Placing(std::to_string(i), R"("template": "tree", "x": 60, "z": 60)"));
  }
  BoEdits(forest);
  EXPECT_TRUE(Row("tree × 300").isValid());
  EXPECT_TRUE(Tree().isExpanded(Row("Queen Ada")));
  EXPECT_FALSE(Tree().isExpanded(Row("Player 2")));
  EXPECT_THAT(editor().selection.ids(), testing::ElementsAre(Id("hero")));
  Screenshot("outliner");

  BoSets("templates.actor|props/eyecandy/barrel", R"({"kind": "decoration"})");
  BoSets("nonentities." + UuidFromName("prop"),
         R"({"template": "actor|props/eyecandy/barrel"})");
  EXPECT_TRUE(Row("barrel × 1").isValid());

  Overtype("outliner.search", "SPEAR");
  Await("the matches", [&] { return !Row("Queen Ada").isValid(); });
  EXPECT_TRUE(Row("spearman").isValid());
}

}  // namespace
}  // namespace retake
