#ifndef TESTS_EDITOR_FORMS_RIG_H_
#define TESTS_EDITOR_FORMS_RIG_H_

#include <QApplication>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <string>

#include "editor_client/model/editing.h"
#include "tests/editor/window_rig.h"

namespace retake {

// Fills in forms as a designer does. Fields go by their object names.
class FormsRig : public WindowTest {
 protected:
  using WindowTest::WindowTest;

  template <typename Widget = QWidget>
  Widget& Shown(const QString& name) {
    Await("the field " + name.toStdString(), [&] {
      const auto* field = window().findChild<Widget*>(name);
      return field != nullptr && field->isVisible();
    });
    return Find<Widget>(name);
  }

  // Forms follow the answers a moment later.
  void Calm() {
    Settle();
    QTest::qWait(30);
    Settle();
  }

  void Click(const QString& name) {
    QTest::mouseClick(&Shown<QAbstractButton>(name), Qt::LeftButton);
  }

  void Overtype(const QString& name, const QString& text) {
    Activate();
    Shown(name).setFocus(Qt::MouseFocusReason);
    Press(Qt::CTRL | Qt::Key_A);
    Type(text);
  }

  void Enter(const QString& name, const QString& text) {
    Overtype(name, text);
    Press(Qt::Key_Return);
    Calm();
  }

  void Choose(const QString& name, const QString& text) {
    Activate();
    Shown<QComboBox>(name).setFocus();
    Type(text);
    Press(Qt::Key_Return);
    Calm();
  }

  void PickFromMenu(const QString& button, const QString& text) {
    Click(button);
    auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
    ASSERT_NE(menu, nullptr);
    for (QAction* action : menu->actions()) {
      if (action->text() != text) continue;
      QTest::mouseClick(menu, Qt::LeftButton, {},
                        menu->actionGeometry(action).center());
      return Calm();
    }
    FAIL() << "no entry " << text.toStdString();
  }

  void Page(const QString& title) {
    Panel("scenario");
    for (auto* tab : Find("scenario").findChildren<QAbstractButton*>()) {
      if (tab->text() == title) return QTest::mouseClick(tab, Qt::LeftButton);
    }
    FAIL() << "no page " << title.toStdString();
  }
  void AddEntry(const QString& page, const QString& noun) {
    Page(page);
    ClickButton("Add " + noun);
    Calm();
  }

  QString TextOf(const QString& name) { return Shown<QLineEdit>(name).text(); }
  QString Trouble(const QString& name) {
    return Shown<QLabel>(name + " trouble").text();
  }

  void BoEdits(const model::Edits& edits) {
    v1::Transaction transaction;
    transaction.mutable_edits()->Add(edits.begin(), edits.end());
    Must(Other().Transact(transaction));
    Calm();
  }
  void BoSets(const std::string& path, const std::string& json) {
    BoEdits({model::SetEdit(path, json)});
  }

  const v1::Scenario& scenario() { return editor().outline.settings(); }
  std::string UndoLabel() {
    return editor().session.Availability(v1::ACTION_UNDO).subject();
  }
};

}  // namespace retake

#endif  // TESTS_EDITOR_FORMS_RIG_H_
