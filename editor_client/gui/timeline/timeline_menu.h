#ifndef EDITOR_CLIENT_GUI_TIMELINE_TIMELINE_MENU_H_
#define EDITOR_CLIENT_GUI_TIMELINE_TIMELINE_MENU_H_

#include "editor_client/gui/shell/shell.h"
#include "editor_client/gui/timeline/chart.h"

namespace retake::gui {

// Offers what can be done with whatever is at `point` of the chart.
void ShowTimelineMenu(Shell& shell, const Chart& chart, QPoint point,
                      QPoint on_screen);

void EditMarker(Shell& shell, const v1::Marker& marker);

}  // namespace retake::gui

#endif  // EDITOR_CLIENT_GUI_TIMELINE_TIMELINE_MENU_H_
