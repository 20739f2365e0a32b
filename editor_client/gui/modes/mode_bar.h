#ifndef EDITOR_CLIENT_GUI_MODES_MODE_BAR_H_
#define EDITOR_CLIENT_GUI_MODES_MODE_BAR_H_

#include <QLabel>
#include <QToolBar>

#include "editor_client/gui/shell/shell.h"

namespace retake::gui {

// The main toolbar: files, undo, the modes, and where the session stands.
class ModeBar : public QToolBar {
 public:
  explicit ModeBar(Shell& shell);

 private:
  void Refresh();

  const model::Editor& editor_;
  QLabel* mode_;
  QLabel* explanation_;
  QLabel* dirty_;
  model::Subscriptions subscriptions_;
};

}  // namespace retake::gui

#endif  // EDITOR_CLIENT_GUI_MODES_MODE_BAR_H_
