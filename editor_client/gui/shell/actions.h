#ifndef EDITOR_CLIENT_GUI_SHELL_ACTIONS_H_
#define EDITOR_CLIENT_GUI_SHELL_ACTIONS_H_

#include <QAction>
#include <QIcon>
#include <QKeySequence>
#include <QToolButton>
#include <deque>
#include <functional>
#include <string>
#include <string_view>

#include "editor_client/model/editor.h"

namespace retake::gui {

// A property of a list whose selection is the map's.
inline constexpr const char* kListsObjects = "listsObjects";

// Something that the designer can ask for, by menu, button or key.
struct Command {
  // Such as "test.play". It is also the action's object name.
  std::string id;
  QString text;
  // Such as "Test/transport": a menu, and a group between its separators.
  std::string menu = {};
  QIcon icon = {};
  QList<QKeySequence> keys = {};
  // It is off, with the server's reason, unless the session allows this.
  v1::Action needs = v1::ACTION_UNSPECIFIED;
  // Any further reason for which it is off. Empty if there is none.
  std::function<std::string()> why_not = {};
  // Makes it a switch.
  std::function<bool()> checked = {};
  // In place of `text`, if that varies.
  std::function<QString()> label = {};
  std::function<void()> run = {};
};

// The window's commands. It keeps each one's state and tool tip up to date.
class Actions : public QObject {
 public:
  struct Entry {
    Command command;
    QAction* action;
  };

  Actions(model::Editor& editor, QWidget& window);

  QAction* Add(Command command);
  // `id` has been added.
  QAction* Get(std::string_view id) const;
  // A button for it, which leaves the focus where it is.
  QToolButton* Button(std::string_view id,
                      Qt::ToolButtonStyle style = Qt::ToolButtonIconOnly) const;
  const std::deque<Entry>& all() const { return entries_; }

  // Happens by itself after each command, frame and change of selection.
  void Refresh();

 protected:
  bool eventFilter(QObject* watched, QEvent* event) override;

 private:
  std::string WhyNot(const Command& command) const;

  model::Editor& editor_;
  QWidget& window_;
  std::deque<Entry> entries_;
  model::Subscriptions subscriptions_;
};

}  // namespace retake::gui

#endif  // EDITOR_CLIENT_GUI_SHELL_ACTIONS_H_
