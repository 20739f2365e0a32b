#ifndef EDITOR_CLIENT_GUI_TIMELINE_TIMELINE_COMMANDS_H_
#define EDITOR_CLIENT_GUI_TIMELINE_TIMELINE_COMMANDS_H_

#include <memory>

#include "editor_client/gui/shell/shell.h"
#include "editor_client/gui/timeline/timeline_bar.h"
#include "editor_client/model/timeline/playhead.h"

namespace retake::gui {

// The commands called "timeline.*": the transport, markers, the answers to a
// red range, and zooming.
void AddTimelineCommands(Shell& shell,
                         const std::shared_ptr<model::Playhead>& playhead,
                         TimelineBar& bar);

}  // namespace retake::gui

#endif  // EDITOR_CLIENT_GUI_TIMELINE_TIMELINE_COMMANDS_H_
