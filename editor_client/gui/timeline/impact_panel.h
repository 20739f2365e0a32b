#ifndef EDITOR_CLIENT_GUI_TIMELINE_IMPACT_PANEL_H_
#define EDITOR_CLIENT_GUI_TIMELINE_IMPACT_PANEL_H_

#include <QLabel>
#include <QProgressBar>
#include <QPushButton>
#include <memory>

#include "editor_client/gui/lists/line_list.h"
#include "editor_client/gui/shell/shell.h"
#include "editor_client/model/timeline/impact.h"

namespace retake::gui {

// What the edits changed in the play-test, or how two takes differ.
class ImpactPanel : public QWidget {
 public:
  ImpactPanel(Shell& shell, std::shared_ptr<model::Impact> impact);

 private:
  QWidget* MakeLegend();
  void ShowReport();
  void ShowProgress();
  QString Verdict(const v1::ImpactReport& report) const;
  QString Time(Tick tick) const;

  const model::Editor& editor_;
  std::shared_ptr<model::Impact> impact_;
  QLabel* verdict_;
  QToolButton* check_;
  QToolButton* close_;
  QProgressBar* progress_;
  LineList* lines_;
  QWidget* legend_;
  model::Subscriptions subscriptions_;
};

}  // namespace retake::gui

#endif  // EDITOR_CLIENT_GUI_TIMELINE_IMPACT_PANEL_H_
