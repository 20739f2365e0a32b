#ifndef EDITOR_CLIENT_GUI_MODES_STATUS_STRIP_H_
#define EDITOR_CLIENT_GUI_MODES_STATUS_STRIP_H_

#include <QLabel>
#include <QProgressBar>
#include <QPushButton>
#include <QStatusBar>
#include <QTimer>

#include "editor_client/gui/shell/shell.h"

namespace retake::gui {

// The window's foot: long work with its progress, and the connection.
class StatusStrip : public QStatusBar {
 public:
  explicit StatusStrip(Shell& shell);

 private:
  void ShowJob();
  void ShowConnection();

  model::Editor& editor_;
  QLabel* job_;
  QProgressBar* progress_;
  QToolButton* cancel_;
  QLabel* connection_;
  // Looks for a change that takes the server long.
  QTimer watch_;
  int slow_looks_ = 0;
  model::Subscriptions subscriptions_;
};

}  // namespace retake::gui

#endif  // EDITOR_CLIENT_GUI_MODES_STATUS_STRIP_H_
