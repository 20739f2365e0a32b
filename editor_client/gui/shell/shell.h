#ifndef EDITOR_CLIENT_GUI_SHELL_SHELL_H_
#define EDITOR_CLIENT_GUI_SHELL_SHELL_H_

#include <QWidget>

#include "editor_client/gui/shell/actions.h"
#include "editor_client/gui/shell/docks.h"
#include "editor_client/model/editor.h"

namespace retake::gui {

// What a panel is given. All of it outlives the panel.
struct Shell {
  model::Editor& editor;
  Actions& actions;
  Docks& docks;
  // The parent for dialogs, which are opened with open(), never exec().
  QWidget& window;
};

// Each folder adds its own commands and panels.

// viewport/: the scene with the tools' input, and the panels of those tools.
QWidget* MakeViewport(Shell& shell);
// render/: draws the scene, the selection and the marks. It takes no input.
QWidget* MakeSceneView(Shell& shell);
void AddMinimap(Shell& shell);
// forms/: the inspector, the outliner and the scenario's forms.
void AddFormPanels(Shell& shell);
// timeline/: the timeline, takes and impact.
void AddTimelinePanels(Shell& shell);
// lists/: undo history, lint results and the people in the session.
void AddListPanels(Shell& shell);

}  // namespace retake::gui

#endif  // EDITOR_CLIENT_GUI_SHELL_SHELL_H_
