#ifndef EDITOR_CLIENT_GUI_FILES_START_SCREEN_H_
#define EDITOR_CLIENT_GUI_FILES_START_SCREEN_H_

#include <QBoxLayout>
#include <QLabel>

#include "editor_client/gui/files/file_commands.h"
#include "editor_client/gui/shell/shell.h"

namespace retake::gui {

// Shown until a scenario is open: the examples, recent files and ways to begin.
class StartScreen : public QWidget {
 public:
  StartScreen(Shell& shell, FileCommands& files);

 protected:
  void showEvent(QShowEvent* event) override;

 private:
  void ShowExamples(const v1::GameInfo& game);

  FileCommands& files_;
  QLabel* trouble_;
  QVBoxLayout* examples_;
  QVBoxLayout* recent_;
  model::Subscriptions subscriptions_;
};

}  // namespace retake::gui

#endif  // EDITOR_CLIENT_GUI_FILES_START_SCREEN_H_
