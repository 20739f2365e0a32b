#ifndef EDITOR_CLIENT_GUI_SHELL_MENUS_H_
#define EDITOR_CLIENT_GUI_SHELL_MENUS_H_

#include <QMenuBar>

#include "editor_client/gui/shell/shell.h"

namespace retake::gui {

// Adds the help commands, and then makes menus of all commands and panels.
void FillMenus(Shell& shell, QMenuBar& bar);

// Adds a line to the list of shortcuts in Help, for input that is no command,
// such as "Right drag".
void DescribeGesture(Shell& shell, const QString& group, const QString& what,
                     const QString& gesture);

}  // namespace retake::gui

#endif  // EDITOR_CLIENT_GUI_SHELL_MENUS_H_
