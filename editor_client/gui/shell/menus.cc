#include "editor_client/gui/shell/menus.h"

#include <QDialog>
#include <QHeaderView>
#include <QMenu>
#include <QTreeWidget>
#include <QVBoxLayout>
#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "editor_client/gui/shell/text.h"

namespace retake::gui {
namespace {

constexpr std::array kMenuTitles = {"&File", "&Edit",     "&View",   "T&ools",
                                    "&Test", "Time&line", "&Window", "&Help"};
constexpr const char* kGesturesProperty = "gestures";

QString MenuOf(const Command& command) {
  return Text(command.menu).section('/', 0, 0);
}

void ShowShortcuts(const Shell& shell) {
  auto* dialog = new QDialog(&shell.window);
  dialog->setWindowTitle("Keys and mouse");
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->resize(760, 680);
  auto* tree = new QTreeWidget;
  tree->setObjectName("shortcuts");
  tree->setColumnCount(2);
  tree->setHeaderHidden(true);
  tree->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
  const auto add = [tree](const QString& group, const QString& what,
                          const QString& keys) {
    QTreeWidgetItem* parent = tree->findItems(group, Qt::MatchExactly).value(0);
    if (parent == nullptr) {
      parent = new QTreeWidgetItem(tree, {group});
      QFont bold = tree->font();
      bold.setBold(true);
      parent->setFont(0, bold);
    }
    parent->addChild(new QTreeWidgetItem({what, keys}));
  };
  const QStringList gestures =
      shell.window.property(kGesturesProperty).toStringList();
  for (qsizetype i = 0; i < gestures.size(); i += 3) {
    add(gestures[i], gestures[i + 1], gestures[i + 2]);
  }
  for (const auto& [command, action] : shell.actions.all()) {
    QStringList keys;
    for (const QKeySequence& key : command.keys) {
      keys.push_back(key.toString(QKeySequence::NativeText));
    }
    if (keys.empty()) continue;
    add(command.menu.empty() ? "Other" : MenuOf(command), action->iconText(),
        keys.join("  or  "));
  }
  tree->expandAll();
  (new QVBoxLayout(dialog))->addWidget(tree);
  dialog->show();
}

void FillMenu(const Actions& actions, QMenu& menu) {
  std::vector<std::string> groups;
  for (const auto& [command, action] : actions.all()) {
    if (MenuOf(command) == menu.title().remove('&') &&
        std::ranges::count(groups, command.menu) == 0) {
      groups.push_back(command.menu);
    }
  }
  for (const std::string& group : groups) {
    menu.addSeparator();
    for (const auto& [command, action] : actions.all()) {
      if (command.menu == group) menu.addAction(action);
    }
  }
}

}  // namespace

void FillMenus(Shell& shell, QMenuBar& bar) {
  shell.actions.Add({.id = "window.reset",
                     .text = "Reset the layout",
                     .menu = "Window/layout",
                     .run = [&shell] { shell.docks.Arrange(); }});
  shell.actions.Add({.id = "help.keys",
                     .text = "Keys and mouse",
                     .menu = "Help/help",
                     .keys = {Qt::Key_F1},
                     .run = [&shell] { ShowShortcuts(shell); }});
  for (const char* title : kMenuTitles) {
    QMenu& menu = *bar.addMenu(title);
    // They say why a command is off.
    menu.setToolTipsVisible(true);
    if (menu.title() == "&Window") {
      for (QDockWidget* dock : shell.docks.all())
        menu.addAction(dock->toggleViewAction());
    }
    FillMenu(shell.actions, menu);
  }
}

void DescribeGesture(Shell& shell, const QString& group, const QString& what,
                     const QString& gesture) {
  shell.window.setProperty(
      kGesturesProperty, shell.window.property(kGesturesProperty).toStringList()
                             << group << what << gesture);
}

}  // namespace retake::gui
