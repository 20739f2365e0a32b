#ifndef EDITOR_CLIENT_GUI_FORMS_PANELS_H_
#define EDITOR_CLIENT_GUI_FORMS_PANELS_H_

#include "editor_client/gui/shell/shell.h"

namespace retake::gui {

void AddInspector(Shell& shell);
void AddScenarioPanel(Shell& shell);
void AddOutliner(Shell& shell);

}  // namespace retake::gui

#endif  // EDITOR_CLIENT_GUI_FORMS_PANELS_H_
