#ifndef EDITOR_CLIENT_GUI_TIMELINE_TRANSPORT_ROW_H_
#define EDITOR_CLIENT_GUI_TIMELINE_TRANSPORT_ROW_H_

#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QWidget>
#include <memory>

#include "editor_client/gui/shell/shell.h"
#include "editor_client/model/timeline/playhead.h"

namespace retake::gui {

// The controls above the timeline.
class TransportRow : public QWidget {
 public:
  TransportRow(Shell& shell, std::shared_ptr<model::Playhead> playhead);

 protected:
  bool eventFilter(QObject* watched, QEvent* event) override;

 private:
  void ShowTime();
  void GoToTypedTime();
  void EndTyping();

  Shell& shell_;
  std::shared_ptr<model::Playhead> playhead_;
  QComboBox* speed_;
  QLineEdit* time_;
  QLabel* length_;
  model::Subscriptions subscriptions_;
};

}  // namespace retake::gui

#endif  // EDITOR_CLIENT_GUI_TIMELINE_TRANSPORT_ROW_H_
