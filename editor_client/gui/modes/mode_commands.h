#ifndef EDITOR_CLIENT_GUI_MODES_MODE_COMMANDS_H_
#define EDITOR_CLIENT_GUI_MODES_MODE_COMMANDS_H_

#include "editor_client/gui/shell/shell.h"

namespace retake::gui {

// Play, Pause, Step, Stop, Edit, Undo and Redo.
void AddModeCommands(Shell& shell);

}  // namespace retake::gui

#endif  // EDITOR_CLIENT_GUI_MODES_MODE_COMMANDS_H_
