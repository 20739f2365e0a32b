#ifndef EDITOR_CLIENT_GUI_VIEWPORT_VIEWPORT_COMMANDS_H_
#define EDITOR_CLIENT_GUI_VIEWPORT_VIEWPORT_COMMANDS_H_

#include "editor_client/gui/shell/shell.h"
#include "editor_client/model/tools/input_router.h"

namespace retake::gui {

// The commands of the camera, the tools, the clipboard and the game, and their
// gestures in Help. Each tool's command has an id that starts with "tool.".
void AddViewportCommands(Shell& shell, tools::InputRouter& router);

}  // namespace retake::gui

#endif  // EDITOR_CLIENT_GUI_VIEWPORT_VIEWPORT_COMMANDS_H_
