#include "editor_client/gui/shell/form_dialog.h"

#include <QDialogButtonBox>

namespace retake::gui {

FormDialog::FormDialog(QWidget& window, const QString& title,
                       const QString& accept)
    : QDialog(&window), form_(new QFormLayout) {
  setWindowTitle(title);
  setAttribute(Qt::WA_DeleteOnClose);
  setMinimumWidth(420);
  auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
  accept_ = buttons->addButton(accept, QDialogButtonBox::AcceptRole);
  accept_->setProperty("primary", true);
  connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
  connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
  auto* column = new QVBoxLayout(this);
  column->setSpacing(12);
  column->addLayout(form_);
  column->addWidget(buttons);
  // Only once it is in the dialog, or Return would cancel.
  accept_->setDefault(true);
}

}  // namespace retake::gui
