#include <QVBoxLayout>
#include <memory>

#include "editor_client/gui/lists/line_list.h"
#include "editor_client/gui/shell/shell.h"
#include "editor_client/gui/timeline/impact_panel.h"
#include "editor_client/gui/timeline/note_panel.h"
#include "editor_client/gui/timeline/takes_panel.h"
#include "editor_client/gui/timeline/timeline_commands.h"
#include "editor_client/gui/timeline/transport_row.h"

namespace retake::gui {

void AddTimelinePanels(Shell& shell) {
  const auto playhead = std::make_shared<model::Playhead>(shell.editor);
  auto* bar = new TimelineBar(shell, playhead);
  AddTimelineCommands(shell, playhead, *bar);
  auto* timeline = new QWidget;
  auto* column = new QVBoxLayout(timeline);
  column->setContentsMargins(0, 0, 0, 0);
  column->setSpacing(0);
  column->addWidget(new TransportRow(shell, playhead));
  column->addWidget(bar, 1);
  shell.docks.Add("timeline", "Timeline", DockPlace::kBottom, timeline);
  // Height is dearer here than width.
  auto& dock = *qobject_cast<QDockWidget*>(timeline->parentWidget());
  dock.setFeatures(dock.features() | QDockWidget::DockWidgetVerticalTitleBar);

  const auto impact = std::make_shared<model::Impact>(shell.editor);
  shell.docks.Add("impact", "Impact", DockPlace::kRightBottom,
                  new ImpactPanel(shell, impact));
  AddListDock(shell, "takes", "Takes", new TakesPanel(shell, impact));
  // Apart from those, so that a player's note stays in sight beside the impact.
  AddListDock(shell, "note", "Note", new NotePanel(shell),
              DockPlace::kRightTop);
}

}  // namespace retake::gui
