#include "editor_client/gui/modes/status_strip.h"

#include <optional>
#include <utility>

#include "editor_client/gui/shell/text.h"

namespace retake::gui {

StatusStrip::StatusStrip(Shell& shell)
    : editor_(shell.editor),
      job_(PlainLabel()),
      progress_(new QProgressBar),
      cancel_(new QToolButton),
      connection_(HintLabel()) {
  setSizeGripEnabled(false);
  setFixedHeight(fontMetrics().height() + 12);
  progress_->setTextVisible(false);
  progress_->setFixedWidth(160);
  cancel_->setText("Cancel");
  cancel_->setFocusPolicy(Qt::NoFocus);
  connect(cancel_, &QToolButton::clicked, this,
          [this] { editor_.remote.CancelWork(); });
  connection_->setWordWrap(false);
  connection_->setContentsMargins(12, 0, 6, 0);
  for (QWidget* part :
       std::initializer_list<QWidget*>{job_, progress_, cancel_, connection_}) {
    addPermanentWidget(part);
  }
  editor_.remote.job_changed.Subscribe(subscriptions_, [this] { ShowJob(); });
  editor_.session.changed.Subscribe(
      subscriptions_, [this](const model::Moment&) { ShowConnection(); });
  connect(&watch_, &QTimer::timeout, this, [this] {
    const int looks = editor_.remote.changes_pending() ? slow_looks_ + 1 : 0;
    if (std::exchange(slow_looks_, looks) != looks) ShowJob();
  });
  watch_.start(250);
  ShowJob();
}

void StatusStrip::ShowJob() {
  std::optional<model::Remote::Job> job = editor_.remote.job();
  cancel_->setVisible(job.has_value());
  if (!job && slow_looks_ > 2) job = {"waiting for the server"};
  job_->setText(job ? Sentence(job->label + "…") : "");
  progress_->setVisible(job.has_value());
  if (!job) return;
  progress_->setMaximum(static_cast<int>(job->total));
  progress_->setValue(static_cast<int>(job->done));
}

void StatusStrip::ShowConnection() {
  const client::ClientOptions& options = editor_.options;
  const std::string& user = editor_.session.status().user();
  const bool local =
      options.address.empty() || options.address.starts_with("unix:");
  connection_->setText(Text(
      fmt::format("{}session {} on {}", user.empty() ? "" : user + " in ",
                  options.session, local ? "this machine" : options.address)));
  connection_->setToolTip(AsToolTip(Text(options.address)));
}

}  // namespace retake::gui
