#include "editor_client/gui/modes/mode_bar.h"

#include "editor_client/gui/shell/text.h"
#include "editor_client/gui/shell/theme.h"

namespace retake::gui {
namespace {

struct ModeLook {
  const char* name;
  QRgb colour;
  const char* explanation;
};

ModeLook LookOf(v1::Mode mode) {
  switch (mode) {
    case v1::MODE_DESIGN:
      return {"Design", ink::kAccent,
              "Editing the scenario. Play starts a new take."};
    case v1::MODE_PLAY:
      return {"Play", ink::kValid,
              "Recording. Edits and undo wait for Edit or Stop."};
    case v1::MODE_PLAYBACK:
      return {"Playback", ink::kValid,
              "Following the recording. Edits and undo wait for Edit or Stop."};
    case v1::MODE_PAUSED:
      return {"Paused", ink::kQuiet,
              "Taking orders. Edits and undo wait for Edit or Stop."};
    case v1::MODE_EDIT:
      return {
          "Edit", ink::kAcceptable,
          "Editing in mid-test. The timeline shows what that puts in doubt."};
    case v1::MODE_RECOVERY:
      return {"Recovery", ink::kInvalid, "Stop has failed. Nothing is lost."};
    default:
      return {"", ink::kWindow, ""};
  }
}

}  // namespace

ModeBar::ModeBar(Shell& shell)
    : editor_(shell.editor),
      mode_(PlainLabel()),
      explanation_(HintLabel()),
      dirty_(PlainLabel()) {
  setObjectName("mode-bar");
  setMovable(false);
  toggleViewAction()->setVisible(false);
  for (const char* id : {"file.open", "file.save", "edit.undo", "edit.redo"}) {
    addWidget(shell.actions.Button(id));
  }
  addSeparator();
  for (const char* id : {"test.play", "test.pause", "test.step", "test.run",
                         "test.edit", "test.stop"}) {
    addWidget(shell.actions.Button(id, Qt::ToolButtonTextBesideIcon));
  }
  addSeparator();
  mode_->setObjectName("mode");
  mode_->setAlignment(Qt::AlignCenter);
  mode_->setFixedSize(fontMetrics().horizontalAdvance("Recovery") + 36,
                      fontMetrics().height() + 8);
  explanation_->setObjectName("mode-explanation");
  explanation_->setWordWrap(false);
  explanation_->setIndent(10);
  explanation_->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
  explanation_->setMinimumWidth(1);
  dirty_->setObjectName("dirty");
  dirty_->setStyleSheet("padding: 0 8px; color: " +
                        QColor(ink::kAcceptable).name());
  for (QLabel* label : {mode_, explanation_, dirty_}) addWidget(label);
  editor_.session.changed.Subscribe(
      subscriptions_, [this](const model::Moment&) { Refresh(); });
}

void ModeBar::Refresh() {
  const v1::SessionStatus& status = editor_.session.status();
  const ModeLook look = LookOf(status.mode());
  if (mode_->text() != look.name) {
    mode_->setText(look.name);
    mode_->setStyleSheet(
        QString(
            "border-radius: 4px; font-weight: bold; color: %1; background: %2")
            .arg(QColor(ink::kWell).name(), QColor(look.colour).name()));
  }
  const v1::Transition& transition = status.transition();
  if (status.has_transition()) {
    explanation_->setText(Text(fmt::format(
        "{}: {} (step {} of {})…",
        transition.to() == v1::MODE_DESIGN ? "Stopping" : "Starting the test",
        transition.doing(), transition.done() + 1, transition.total())));
  } else if (status.role() == v1::ROLE_VIEWER) {
    explanation_->setText(
        "You are a viewer: you can look round and scrub alone.");
  } else if (status.detached()) {
    explanation_->setText("Your playhead is private, and read-only.");
  } else {
    explanation_->setText(look.explanation);
  }
  dirty_->setText(status.dirty() ? "● Unsaved changes" : "");
}

}  // namespace retake::gui
