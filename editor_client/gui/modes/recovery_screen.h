#ifndef EDITOR_CLIENT_GUI_MODES_RECOVERY_SCREEN_H_
#define EDITOR_CLIENT_GUI_MODES_RECOVERY_SCREEN_H_

#include "editor_client/gui/files/file_commands.h"
#include "editor_client/gui/shell/shell.h"

namespace retake::gui {

// Stands in for the viewport after Stop has failed, and offers the ways out.
class RecoveryScreen : public QWidget {
 public:
  RecoveryScreen(Shell& shell, FileCommands& files);

 private:
  model::Subscriptions subscriptions_;
};

}  // namespace retake::gui

#endif  // EDITOR_CLIENT_GUI_MODES_RECOVERY_SCREEN_H_
