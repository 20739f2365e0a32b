#ifndef EDITOR_CLIENT_GUI_FILES_CONNECT_DIALOG_H_
#define EDITOR_CLIENT_GUI_FILES_CONNECT_DIALOG_H_

#include "editor_client/gui/shell/shell.h"

namespace retake::gui {

// Asks for a server, a session and credentials, and connects the editor.
void AskToConnect(Shell& shell);

}  // namespace retake::gui

#endif  // EDITOR_CLIENT_GUI_FILES_CONNECT_DIALOG_H_
