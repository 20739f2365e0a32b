#ifndef EDITOR_CLIENT_GUI_VIEWPORT_COMMAND_CARD_H_
#define EDITOR_CLIENT_GUI_VIEWPORT_COMMAND_CARD_H_

#include <QFrame>
#include <QGridLayout>
#include <QLabel>
#include <QProgressBar>
#include <set>
#include <string>
#include <vector>

#include "editor_client/gui/shell/shell.h"
#include "editor_client/gui/viewport/order_rows.h"
#include "editor_client/model/tools/input_router.h"

namespace retake::gui {

// What the selection is, what it can build, train and research, its queue, and
// the game's own orders.
class CommandCard final : public QFrame {
 public:
  CommandCard(Shell& shell, tools::InputRouter& router);

  void Refresh();
  bool empty() const { return selected_.empty() && declared_->empty(); }

 private:
  void ShowOffers(const std::vector<tools::Offer>& offers);
  void ShowQueue();

  model::Editor& editor_;
  tools::InputRouter& router_;
  // What the card was last made for, and the templates of that owner's part.
  std::vector<EntityId> selected_;
  uint32_t owner_ = 0;
  std::set<std::string> makers_;
  QLabel* title_;
  QWidget* orders_;
  QWidget* attack_move_;
  QWidget* stop_;
  OrderRows* declared_;
  QGridLayout* offers_;
  // The offers that have buttons.
  QStringList shown_;
  QLabel* queue_;
  QProgressBar* progress_;
};

}  // namespace retake::gui

#endif  // EDITOR_CLIENT_GUI_VIEWPORT_COMMAND_CARD_H_
