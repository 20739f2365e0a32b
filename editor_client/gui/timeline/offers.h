#ifndef EDITOR_CLIENT_GUI_TIMELINE_OFFERS_H_
#define EDITOR_CLIENT_GUI_TIMELINE_OFFERS_H_

#include <QLabel>
#include <QWidget>

#include "editor_client/gui/shell/shell.h"

namespace retake::gui {

// Says how the take stands, with a button for each way on: the answers to
// doubtful states, back to the shared playhead, or reopening a closed take.
class Offers : public QWidget {
 public:
  explicit Offers(Shell& shell);

  // It gives way in a narrow window. The menu has the same commands.
  QSize minimumSizeHint() const override { return {0, sizeHint().height()}; }

 private:
  void ShowStanding();

  const model::Editor& editor_;
  QLabel* standing_;
  QWidget* repairs_;
  QWidget* rejoin_;
  QWidget* reopen_;
  model::Subscriptions subscriptions_;
};

}  // namespace retake::gui

#endif  // EDITOR_CLIENT_GUI_TIMELINE_OFFERS_H_
