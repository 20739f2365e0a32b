#ifndef EDITOR_CLIENT_GUI_LISTS_LIST_PANELS_H_
#define EDITOR_CLIENT_GUI_LISTS_LIST_PANELS_H_

#include "editor_client/gui/lists/line_list.h"

namespace retake::gui {

// Everyone's undo steps, and the log of who changed what.
ListPanel* MakeHistoryPanel(Shell& shell);
// Likely mistakes in the scenario.
ListPanel* MakeLintPanel(Shell& shell);
// Who is in the session.
ListPanel* MakePeoplePanel(Shell& shell);

}  // namespace retake::gui

#endif  // EDITOR_CLIENT_GUI_LISTS_LIST_PANELS_H_
