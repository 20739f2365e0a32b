#include "editor_client/gui/forms/form.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <utility>

#include "editor_client/model/forms/schema.h"

namespace retake::gui {

// Qt 6.4 reads and writes only whole documents.
QJsonValue ParseJson(const std::string& json) {
  return QJsonDocument::fromJson(QByteArray::fromStdString("[" + json + "]"))
      .array()
      .at(0);
}

std::string JsonOf(const QJsonValue& value) {
  QJsonArray list;
  list.append(value);
  return QJsonDocument(list)
      .toJson(QJsonDocument::Compact)
      .sliced(1)
      .chopped(1)
      .toStdString();
}

Form::Form(Shell& shell)
    : QObject(&shell.actions),
      editor(shell.editor),
      why_locked_(editor.session.Availability(v1::ACTION_EDIT).why_not()) {
  catch_up_.setSingleShot(true);
  catch_up_.setInterval(10);
  connect(&catch_up_, &QTimer::timeout, this, &Form::CatchUp);
  editor.outline.settings_changed.Subscribe(subscriptions_,
                                            [this] { Refresh(); });
  editor.game.changed.Subscribe(subscriptions_, [this] { Refresh(); });
  editor.session.changed.Subscribe(
      subscriptions_, [this](const model::Moment& old) {
        if (!editor.session.open()) unanswered_ = 0;
        // A server that comes back from a backup may never reach them.
        if (!editor.session.open() || old.link == model::Link::kLost) {
          awaited_revision_ = awaited_change_ = 0;
        }
        if (old.status.epoch() != editor.session.status().epoch())
          waiting_.clear();
        // Any frame may be the one that shows the last edit.
        if (behind_) AskToCatchUp();
        const std::string before = std::exchange(
            why_locked_,
            editor.session.Availability(v1::ACTION_EDIT).why_not());
        if (before != why_locked_ ||
            old.status.notice() != editor.session.status().notice()) {
          Refresh();
        }
      });
  editor.outline.objects_changed.Subscribe(
      subscriptions_, [this](const model::Outline::ObjectNews& news) {
        if (news.whole) refusals.clear();
        AskToCatchUp();
      });
}

QJsonValue Form::At(const std::string& path) const {
  return ParseJson(model::JsonAt(scenario(), path));
}

void Form::Watch(QObject* owner, std::function<void()> show) {
  watchers_.emplace_back(Watcher{owner, std::move(show)}).show();
}

void Form::Refresh() {
  // One may add others, which come later, and end their owners.
  for (const Watcher& watcher : watchers_) {
    if (watcher.owner != nullptr) watcher.show();
  }
  watchers_.remove_if([](const Watcher& old) { return old.owner == nullptr; });
}

void Form::FollowDockOf(QWidget& panel) {
  connect(qobject_cast<QDockWidget*>(panel.parentWidget()),
          &QDockWidget::visibilityChanged, this, [this](bool visible) {
            on_show = visible;
            AskToCatchUp();
          });
}

bool Form::settled() const {
  return unanswered_ == 0 && editor.outline.revision() >= awaited_revision_ &&
         editor.session.status().last_change() >= awaited_change_;
}

void Form::WhenSettled(std::function<void()> work) {
  if (settled() && waiting_.empty()) return work();
  waiting_.push_back(
      {std::move(work), std::make_unique<model::Remote::Hold>(editor.remote)});
  AskToCatchUp();
}

model::OnEdited Form::Expect(model::OnEdited done) {
  ++unanswered_;
  return [this, done = std::move(done)](
             const absl::StatusOr<v1::TransactionResult>& result) {
    unanswered_ = std::max(unanswered_ - 1, 0);
    if (result.ok()) {
      awaited_revision_ = result->status().revision();
      awaited_change_ = result->status().last_change();
    }
    done(result);
    AskToCatchUp();
  };
}

void Form::Change(std::string label, std::function<model::Edits()> edits,
                  std::function<void()> then) {
  WhenSettled([this, label = std::move(label), edits = std::move(edits),
               then = std::move(then)] {
    model::Edits made = edits();
    if (made.empty()) return;
    model::Transact(editor, label, std::move(made), v1::SCOPE_SCENARIO,
                    Expect([this, then](const auto& result) {
                      if (!result.ok()) {
                        editor.remote.failed.Emit(result.status());
                      } else if (then) {
                        then();
                      }
                    }));
  });
}

void Form::MoveLooks(const std::map<std::string, std::string>& moves) {
  const auto moved = [&moves](const std::string& name) {
    for (const auto& [from, to] : moves) {
      if (name == from || name.starts_with(from + ".")) {
        return to + name.substr(from.size());
      }
    }
    return name;
  };
  for (const std::string& name : std::exchange(open_folds, {})) {
    open_folds.insert(moved(name));
  }
  for (auto& [name, refusal] : std::exchange(refusals, {})) {
    refusals[moved(name)] = std::move(refusal);
  }
  for (auto& [name, key] : std::exchange(chosen, {})) {
    chosen[moved(name)] = std::move(key);
  }
}

void Form::AskToCatchUp() {
  behind_ = true;
  if (!catch_up_.isActive()) catch_up_.start();
}

void Form::CatchUp() {
  if (!settled()) return;
  behind_ = false;
  Refresh();
  while (settled() && !waiting_.empty()) {
    const WaitingEdit next = std::move(waiting_.front());
    waiting_.pop_front();
    next.work();
  }
}

}  // namespace retake::gui
