#include "editor_client/gui/shell/actions.h"

#include <QApplication>
#include <QKeyEvent>
#include <algorithm>
#include <utility>

#include "editor_client/gui/shell/text.h"

namespace retake::gui {
namespace {

// Whether a text field could want it. Fields claim Ctrl+Z and the like by
// themselves.
bool IsTyping(const QKeyEvent& key) {
  const bool function_key = key.key() >= Qt::Key_F1 && key.key() <= Qt::Key_F35;
  return !function_key &&
         (key.modifiers() & (Qt::ControlModifier | Qt::AltModifier)) == 0;
}

bool WantsKey(const QWidget& focus, const QKeyEvent& key) {
  if (focus.testAttribute(Qt::WA_InputMethodEnabled) &&
      focus.property("readOnly").isValid()) {
    return IsTyping(key);
  }
  if (key.key() == Qt::Key_Space) return focus.inherits("QCheckBox");
  // In a list of anything else, Delete does not mean the objects on the map.
  return (key.key() == Qt::Key_Delete || key.key() == Qt::Key_Backspace) &&
         focus.inherits("QAbstractItemView") &&
         !focus.property(kListsObjects).toBool();
}

}  // namespace

Actions::Actions(model::Editor& editor, QWidget& window)
    : editor_(editor), window_(window) {
  const auto refresh = [this](const auto&... /*news*/) { Refresh(); };
  editor.session.changed.Subscribe(subscriptions_, refresh);
  editor.selection.changed.Subscribe(subscriptions_, refresh);
  editor.route.changed.Subscribe(subscriptions_, refresh);
  editor.scope.changed.Subscribe(subscriptions_, refresh);
  editor.outline.settings_changed.Subscribe(subscriptions_, refresh);
  editor.remote.job_changed.Subscribe(subscriptions_, refresh);
  qApp->installEventFilter(this);
}

QAction* Actions::Add(Command command) {
  auto* action = new QAction(command.icon, command.text, this);
  action->setObjectName(Text(command.id));
  action->setShortcuts(command.keys);
  action->setCheckable(static_cast<bool>(command.checked));
  action->setIconText(QString(command.text).remove('&').remove(QChar(0x2026)));
  window_.addAction(action);
  const Entry& entry = entries_.emplace_back(Entry{std::move(command), action});
  connect(action, &QAction::triggered, this, [this, &entry] {
    entry.command.run();
    Refresh();
  });
  return action;
}

QAction* Actions::Get(std::string_view id) const {
  const auto found = std::ranges::find_if(
      entries_, [id](const Entry& entry) { return entry.command.id == id; });
  if (found == entries_.end()) qFatal("no command %s", std::string(id).c_str());
  return found->action;
}

QToolButton* Actions::Button(std::string_view id,
                             Qt::ToolButtonStyle style) const {
  auto* button = new QToolButton;
  button->setDefaultAction(Get(id));
  button->setToolButtonStyle(style);
  button->setIconSize({20, 20});
  button->setFocusPolicy(Qt::NoFocus);
  return button;
}

void Actions::Refresh() {
  for (const auto& [command, action] : entries_) {
    const std::string why_not = WhyNot(command);
    action->setEnabled(why_not.empty());
    if (command.checked) action->setChecked(command.checked());
    QString tip = command.label ? command.label() : action->iconText();
    if (command.label) action->setText(AsMenuText(tip));
    if (!command.keys.empty()) {
      tip +=
          " (" + command.keys.front().toString(QKeySequence::NativeText) + ")";
    }
    if (!why_not.empty()) tip += "\n" + Sentence(why_not);
    action->setToolTip(AsToolTip(tip));
  }
}

bool Actions::eventFilter(QObject* watched, QEvent* event) {
  if (event->type() != QEvent::ShortcutOverride || !watched->isWidgetType() ||
      !WantsKey(*static_cast<QWidget*>(watched),
                *static_cast<QKeyEvent*>(event))) {
    return false;
  }
  event->accept();
  return true;
}

std::string Actions::WhyNot(const Command& command) const {
  if (command.needs != v1::ACTION_UNSPECIFIED) {
    const v1::Availability told = editor_.session.Availability(command.needs);
    if (!told.available()) return told.why_not();
  }
  return command.why_not ? command.why_not() : "";
}

}  // namespace retake::gui
