#ifndef EDITOR_CLIENT_GUI_VIEWPORT_HUD_H_
#define EDITOR_CLIENT_GUI_VIEWPORT_HUD_H_

#include <QLabel>
#include <QToolButton>
#include <array>

#include "editor_client/gui/viewport/command_card.h"

namespace retake::gui {

// What a player sees over the scene during a test. Its parts are separate
// children of the viewport, so that the mouse reaches the scene between them.
class Hud final : public QObject {
 public:
  Hud(Shell& shell, tools::InputRouter& router, QWidget& viewport);

 protected:
  bool eventFilter(QObject* watched, QEvent* event) override;

 private:
  QWidget* MakeBar(Shell& shell);
  QLabel* MakeNote(const QString& name);
  void Refresh();
  void ShowStanding(const v1::Overlay& overlay);
  void ShowReadouts(const v1::Gui& gui);
  void Arrange();

  model::Editor& editor_;
  tools::InputRouter& router_;
  QWidget& viewport_;
  std::array<QWidget*, 2> letterbox_ = {};
  // The four resources, and the population.
  std::array<QLabel*, 5> figures_ = {};
  QWidget* economy_ = nullptr;
  // A label and a value for each.
  QBoxLayout* readouts_ = nullptr;
  QToolButton* follow_ = nullptr;
  QWidget* bar_ = nullptr;
  QLabel* track_ = nullptr;
  QLabel* objectives_ = nullptr;
  QLabel* messages_ = nullptr;
  QLabel* fate_ = nullptr;
  CommandCard* card_ = nullptr;
  model::Subscriptions subscriptions_;
};

}  // namespace retake::gui

#endif  // EDITOR_CLIENT_GUI_VIEWPORT_HUD_H_
