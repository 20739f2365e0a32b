#include "editor_client/gui/timeline/call_dialog.h"

#include <QPointer>
#include <utility>

#include "editor_client/gui/shell/text.h"
#include "editor_client/gui/shell/theme.h"

namespace retake::gui {

CallDialog::CallDialog(Shell& shell, const QString& title,
                       const QString& accept)
    : FormDialog(shell.window, title, accept),
      remote_(shell.editor.remote),
      refusal_(PlainLabel({}, this)) {
  refusal_->setObjectName("refusal");
  refusal_->setStyleSheet("color: " + QColor(ink::kInvalid).name());
  refusal_->setWordWrap(true);
  refusal_->hide();
}

void CallDialog::Open(std::function<model::Remote::Call()> call) {
  call_ = std::move(call);
  form().addRow(refusal_);
  open();
}

void CallDialog::accept() {
  accept_button().setEnabled(false);
  remote_.Send(call_(), [self = QPointer(this),
                         &remote = remote_](const absl::Status& status) {
    if (self == nullptr) {
      if (!status.ok()) remote.failed.Emit(status);
      return;
    }
    if (status.ok()) return self->done(Accepted);
    self->accept_button().setEnabled(true);
    self->refusal_->setText(Sentence(MessageOf(status)));
    self->refusal_->show();
  });
}

}  // namespace retake::gui
