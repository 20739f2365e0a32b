#ifndef EDITOR_CLIENT_GUI_TIMELINE_TAKES_PANEL_H_
#define EDITOR_CLIENT_GUI_TIMELINE_TAKES_PANEL_H_

#include <QTreeWidget>
#include <memory>
#include <string>
#include <vector>

#include "editor_client/gui/lists/line_list.h"
#include "editor_client/model/timeline/impact.h"

namespace retake::gui {

// The takes, as the tree of their forks.
class TakesPanel : public ListPanel {
 public:
  TakesPanel(Shell& shell, std::shared_ptr<model::Impact> impact);

  void SetInSight(bool in_sight) override { takes_.SetWanted(in_sight); }

 private:
  void AddCommands();
  void ShowTakes();
  void BuildTree();
  // Their names, oldest first.
  std::vector<std::string> Chosen() const;
  void Rename(const std::string& name);
  void Delete(const std::string& name, bool force);

  Shell& shell_;
  std::shared_ptr<model::Impact> impact_;
  model::Fetched<v1::TakeList> takes_;
  QTreeWidget* tree_;
  QLabel* empty_;
  // One for each take, in the list's order.
  std::vector<QTreeWidgetItem*> items_;
  // The names of those selected, which commands may read after the tree's end.
  std::shared_ptr<std::vector<std::string>> chosen_;
  model::Subscriptions subscriptions_;
};

}  // namespace retake::gui

#endif  // EDITOR_CLIENT_GUI_TIMELINE_TAKES_PANEL_H_
