#include "editor_client/gui/forms/panels.h"

namespace retake::gui {

void AddFormPanels(Shell& shell) {
  AddInspector(shell);
  AddScenarioPanel(shell);
  AddOutliner(shell);
}

}  // namespace retake::gui
