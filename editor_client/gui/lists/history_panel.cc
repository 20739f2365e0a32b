#include <QDateTime>
#include <map>
#include <utility>

#include "absl/hash/hash.h"
#include "editor_client/gui/lists/list_panels.h"
#include "editor_client/gui/shell/text.h"
#include "editor_client/model/timeline/refresher.h"
#include "editor_client/model/timeline/take_actions.h"

namespace retake::gui {
namespace {

// Skipping a step is not logged.
size_t HistoryStamp(const v1::SessionStatus& status) {
  size_t stamp = model::ChangeStamp(status);
  for (const v1::Availability& action : status.actions()) {
    if (action.action() != v1::ACTION_UNDO) continue;
    stamp = absl::HashOf(stamp, action.subject(), action.why_not());
  }
  return stamp;
}

absl::StatusOr<v1::ChangeLog> LatestChanges(const client::Client& server) {
  v1::ChangesRequest request;
  request.set_limit(300);
  return server.ListChanges(request);
}

QString ByAndWhen(const std::string& author, int64_t time_ms) {
  const QDateTime when = QDateTime::fromMSecsSinceEpoch(time_ms);
  return Text(author).simplified().left(16) + " · " +
         when.toString(when.date() == QDate::currentDate() ? "HH:mm" : "d MMM");
}

class HistoryPanel : public ListPanel {
 public:
  explicit HistoryPanel(Shell& shell)
      : editor_(shell.editor),
        steps_(editor_, HistoryStamp, &client::Client::GetHistory),
        log_(editor_, model::ChangeStamp, LatestChanges) {
    why_not_->setObjectName("history-why-not");
    why_not_->setMinimumWidth(1);
    skip_->setToolTip(
        "Keep that edit, and let undo go on to the one before it");
    show_log_->setCheckable(true);
    show_log_->setToolTip("Who changed what, with orders, modes and takes");
    QVBoxLayout* column = ListColumn(*this);
    column->addWidget(lines_, 1);
    column->addWidget(ListBar({why_not_, skip_, show_log_}));
    for (const auto* changed : {&steps_.changed, &log_.changed}) {
      changed->Subscribe(subscriptions_, [this] { ShowLines(); });
    }
    editor_.session.changed.Subscribe(
        subscriptions_, [this](const model::Moment&) { ShowUndo(); });
  }

  void SetInSight(bool in_sight) override {
    in_sight_ = in_sight;
    steps_.SetWanted(in_sight && !show_log_->isChecked());
    log_.SetWanted(in_sight && show_log_->isChecked());
    ShowUndo();
  }

 private:
  void ShowUndo() {
    if (!in_sight_) return;
    const v1::Availability undo = editor_.session.Availability(v1::ACTION_UNDO);
    // Where edits are allowed, only another's work keeps a step from undo.
    skip_->setVisible(!undo.available() && !undo.subject().empty() &&
                      editor_.session.Allows(v1::ACTION_EDIT));
    if (std::exchange(refusal_, undo.why_not()) == undo.why_not()) return;
    why_not_->setText(undo.available()
                          ? "Click a step of yours to go back or on to it."
                          : Sentence(undo.why_not()));
  }

  void ShowLines() {
    dots_.clear();
    const bool log = show_log_->isChecked();
    const absl::Status& trouble = log ? log_.trouble() : steps_.trouble();
    lines_->SetEmptyText(trouble.ok() ? "No edits yet."
                                      : Sentence(MessageOf(trouble)));
    lines_->Show(log ? LogLines() : StepLines());
    lines_->clearSelection();
  }

  std::vector<Line> StepLines() {
    std::vector<Line> lines;
    bool any_own = false;
    const auto& steps = steps_.get().entries();
    for (int i = steps.size() - 1; i >= 0; --i) {
      const auto& step = steps[i];
      const bool own = step.author() == editor_.session.status().user();
      Line line = {
          .text = Text(step.label()).left(300),
          .detail = step.take().empty() ? "" : "in " + Text(step.take()),
          .aside = ByAndWhen(step.author(), step.time_ms()),
          .icon = DotOf(step.author(), !step.undone()),
          .colour = own ? ink::kText : ink::kQuiet,
          .strong = own && !step.undone()};
      if (step.undone()) line.colour = ink::kDisabled;
      if (own) line.go = [this, step] { model::RewindTo(editor_, step); };
      any_own |= own;
      lines.push_back(std::move(line));
    }
    if (any_own) {
      lines.push_back({.text = "Before your first step",
                       .colour = ink::kQuiet,
                       .go = [this] { model::RewindTo(editor_, {}); }});
    }
    return lines;
  }

  std::vector<Line> LogLines() {
    std::vector<Line> lines;
    const auto& changes = log_.get().entries();
    for (int i = changes.size() - 1; i >= 0; --i) {
      const auto& change = changes[i];
      lines.push_back(
          {.text = Text(change.text()).left(300),
           .detail =
               Text(fmt::to_string(fmt::join(change.paths(), ", "))).left(120),
           .aside = ByAndWhen(change.author(), change.time_ms()),
           .icon = DotOf(change.author(), true)});
    }
    return lines;
  }

  // Grey for someone who is not here.
  const QIcon& DotOf(const std::string& user, bool filled) {
    QIcon& dot = dots_[{user, filled}];
    if (!dot.isNull()) return dot;
    const auto& members = editor_.session.status().members();
    const auto found = std::ranges::find(members, user, &v1::Member::user);
    dot = MemberDot(found != members.end() ? found->colour() : ink::kQuiet,
                    filled);
    return dot;
  }

  model::Editor& editor_;
  model::Fetched<v1::UndoHistory> steps_;
  model::Fetched<v1::ChangeLog> log_;
  bool in_sight_ = false;
  std::optional<std::string> refusal_;
  std::map<std::pair<std::string, bool>, QIcon> dots_;
  LineList* lines_ = new LineList("history-lines");
  QLabel* why_not_ = HintLabel();
  QToolButton* skip_ = ListButton("Skip", [this] {
    editor_.remote.Send([](const client::Client& server) {
      return server.SkipUndo().status();
    });
  });
  QToolButton* show_log_ = ListButton("Log", [this] {
    SetInSight(true);
    ShowLines();
  });
  model::Subscriptions subscriptions_;
};

}  // namespace

ListPanel* MakeHistoryPanel(Shell& shell) { return new HistoryPanel(shell); }

}  // namespace retake::gui
