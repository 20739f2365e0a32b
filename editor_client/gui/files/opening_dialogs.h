#ifndef EDITOR_CLIENT_GUI_FILES_OPENING_DIALOGS_H_
#define EDITOR_CLIENT_GUI_FILES_OPENING_DIALOGS_H_

#include <functional>

#include "editor_client/gui/shell/shell.h"
#include "editor_client/model/files.h"

namespace retake::gui {

using OnSource = std::function<void(const model::Source&)>;

void AskForBlankMap(Shell& shell, const OnSource& open);
// Lists the maps of an installed 0 A.D.
void AskForShippedMap(Shell& shell, const OnSource& open);

}  // namespace retake::gui

#endif  // EDITOR_CLIENT_GUI_FILES_OPENING_DIALOGS_H_
