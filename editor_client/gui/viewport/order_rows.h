#ifndef EDITOR_CLIENT_GUI_VIEWPORT_ORDER_ROWS_H_
#define EDITOR_CLIENT_GUI_VIEWPORT_ORDER_ROWS_H_

#include <QBoxLayout>
#include <QWidget>
#include <map>
#include <set>
#include <string>

#include "editor_client/model/tools/input_router.h"

namespace retake::gui {

// The part of the command card for the orders that the game declares: their
// buttons, and a control for each argument.
class OrderRows final : public QWidget {
 public:
  OrderRows(model::Editor& editor, tools::InputRouter& router);

  // `takers` are the templates of the player's selected objects.
  void Refresh(const std::set<std::string>& takers);
  bool empty() const { return empty_; }

 private:
  void AddOrder(QBoxLayout& line, const v1::OrderKind& kind);
  QWidget* MakeButton(const v1::OrderKind& kind, const v1::Parameter* pivot,
                      const std::string& choice);
  QWidget* MakeControl(const v1::OrderKind& kind,
                       const v1::Parameter& argument);

  model::Editor& editor_;
  tools::InputRouter& router_;
  QWidget* body_ = nullptr;
  // What the rows were made for.
  std::string shape_;
  bool empty_ = true;
  // The arguments as last chosen, by the order's name.
  std::map<std::string, v1::Order::Custom> drafts_;
  int drafts_version_ = 0;
};

}  // namespace retake::gui

#endif  // EDITOR_CLIENT_GUI_VIEWPORT_ORDER_ROWS_H_
