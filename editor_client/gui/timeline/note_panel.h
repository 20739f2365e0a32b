#ifndef EDITOR_CLIENT_GUI_TIMELINE_NOTE_PANEL_H_
#define EDITOR_CLIENT_GUI_TIMELINE_NOTE_PANEL_H_

#include <QTextEdit>

#include "editor_client/gui/lists/line_list.h"
#include "editor_client/model/timeline/refresher.h"

namespace retake::gui {

// The current take's note and expectations.
class NotePanel : public ListPanel {
 public:
  explicit NotePanel(Shell& shell);

  void SetInSight(bool in_sight) override { takes_.SetWanted(in_sight); }

 private:
  void ShowNotes();

  model::Fetched<v1::TakeList> takes_;
  QLabel* title_;
  QTextEdit* text_;
  QString shown_;
  model::Subscriptions subscriptions_;
};

}  // namespace retake::gui

#endif  // EDITOR_CLIENT_GUI_TIMELINE_NOTE_PANEL_H_
