#include "editor_client/gui/lists/list_panels.h"

namespace retake::gui {

void AddListPanels(Shell& shell) {
  AddListDock(shell, "history", "History", MakeHistoryPanel(shell));
  AddListDock(shell, "lint", "Lint", MakeLintPanel(shell));
  AddListDock(shell, "people", "People", MakePeoplePanel(shell));
}

}  // namespace retake::gui
