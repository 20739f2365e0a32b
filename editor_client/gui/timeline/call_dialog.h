#ifndef EDITOR_CLIENT_GUI_TIMELINE_CALL_DIALOG_H_
#define EDITOR_CLIENT_GUI_TIMELINE_CALL_DIALOG_H_

#include <QLabel>
#include <functional>

#include "editor_client/gui/shell/form_dialog.h"
#include "editor_client/gui/shell/shell.h"

namespace retake::gui {

// A form that stays open, with what was typed, until the server has taken it.
class CallDialog : public FormDialog {
 public:
  CallDialog(Shell& shell, const QString& title, const QString& accept);

  // `call` reads the fields when the form is accepted.
  void Open(std::function<model::Remote::Call()> call);
  void accept() override;

 private:
  model::Remote& remote_;
  std::function<model::Remote::Call()> call_;
  QLabel* refusal_;
};

}  // namespace retake::gui

#endif  // EDITOR_CLIENT_GUI_TIMELINE_CALL_DIALOG_H_
