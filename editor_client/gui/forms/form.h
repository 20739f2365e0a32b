#ifndef EDITOR_CLIENT_GUI_FORMS_FORM_H_
#define EDITOR_CLIENT_GUI_FORMS_FORM_H_

#include <QJsonValue>
#include <QPointer>
#include <QTimer>
#include <deque>
#include <functional>
#include <list>
#include <map>
#include <memory>
#include <set>
#include <string>

#include "editor_client/gui/shell/shell.h"
#include "editor_client/model/editing.h"

namespace retake::gui {

QJsonValue ParseJson(const std::string& json);
std::string JsonOf(const QJsonValue& value);

// What the widgets of one panel share, and what outlasts them when a part of it
// is built anew.
class Form : public QObject {
 public:
  struct Refusal {
    QJsonValue typed;
    QString why;
  };

  // It belongs to the actions: it outlives the panel, but not the editor.
  explicit Form(Shell& shell);

  const v1::Scenario& scenario() const { return editor.outline.settings(); }
  // Null if the scenario has no such value.
  QJsonValue At(const std::string& path) const;
  // Empty if edits are open.
  const std::string& why_locked() const { return why_locked_; }

  // Runs `show` now, and after every change for as long as `owner` lives.
  void Watch(QObject* owner, std::function<void()> show);
  void Refresh();
  // Keeps `on_show` up to date for the panel, which has been docked.
  void FollowDockOf(QWidget& panel);

  // Whether all of this panel's edits have been answered, and show.
  bool settled() const;
  void WhenSettled(std::function<void()> work);
  // Counts an edit as under way until the result is called.
  model::OnEdited Expect(model::OnEdited done);
  // One undo step, worked out once the edits before it show.
  void Change(std::string label, std::function<model::Edits()> edits,
              std::function<void()> then = {});

  // Open folds, refused text and choices go along with the parts of the
  // scenario that have moved, each from the first path to the second.
  void MoveLooks(const std::map<std::string, std::string>& moves);

  model::Editor& editor;
  // Whether the panel is open, and in front of its tabs.
  bool on_show = false;
  // By the name of the field.
  std::map<std::string, Refusal> refusals;
  std::set<std::string> open_folds;
  // The path of one that has been added here, until it has been shown.
  std::string newest_card;
  // The entry on show of each map, by the map's path.
  std::map<std::string, std::string> chosen;

 private:
  struct Watcher {
    QPointer<QObject> owner;
    std::function<void()> show;
  };

  struct WaitingEdit {
    std::function<void()> work;
    std::unique_ptr<model::Remote::Hold> hold;
  };

  // Refreshes, and does the work that waits, soon after the form has settled.
  void AskToCatchUp();
  void CatchUp();

  std::list<Watcher> watchers_;
  std::string why_locked_;
  int unanswered_ = 0;
  uint64_t awaited_revision_ = 0;
  uint64_t awaited_change_ = 0;
  std::deque<WaitingEdit> waiting_;
  bool behind_ = false;
  // Lets the other listeners hear a frame first, and merges a burst of them.
  QTimer catch_up_;
  model::Subscriptions subscriptions_;
};

}  // namespace retake::gui

#endif  // EDITOR_CLIENT_GUI_FORMS_FORM_H_
