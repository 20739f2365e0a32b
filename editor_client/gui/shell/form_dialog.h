#ifndef EDITOR_CLIENT_GUI_SHELL_FORM_DIALOG_H_
#define EDITOR_CLIENT_GUI_SHELL_FORM_DIALOG_H_

#include <QDialog>
#include <QFormLayout>
#include <QPushButton>

namespace retake::gui {

// A few labelled fields, with a button that accepts and one that cancels. It
// deletes itself once it is closed.
class FormDialog : public QDialog {
 public:
  FormDialog(QWidget& window, const QString& title, const QString& accept);

  // Adds a row, and names the field after its label.
  template <typename Field>
  Field* AddField(const QString& label) {
    auto* field = new Field;
    field->setObjectName(label);
    form_->addRow(label, field);
    return field;
  }
  QFormLayout& form() { return *form_; }
  QPushButton& accept_button() { return *accept_; }

 private:
  QFormLayout* form_;
  QPushButton* accept_;
};

}  // namespace retake::gui

#endif  // EDITOR_CLIENT_GUI_SHELL_FORM_DIALOG_H_
