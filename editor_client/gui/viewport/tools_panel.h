#ifndef EDITOR_CLIENT_GUI_VIEWPORT_TOOLS_PANEL_H_
#define EDITOR_CLIENT_GUI_VIEWPORT_TOOLS_PANEL_H_

#include <QVBoxLayout>
#include <QWidget>
#include <utility>
#include <vector>

#include "editor_client/gui/shell/shell.h"
#include "editor_client/model/tools/tool_options.h"

namespace retake::gui {

// The tools' buttons, the options of the chosen one, and the palette.
class ToolsPanel final : public QWidget {
 public:
  ToolsPanel(Shell& shell, tools::ToolOptions& options);

 private:
  using Kinds = std::vector<tools::ToolKind>;

  QWidget* ScopeSwitch();
  QWidget* ToolButtons();
  QWidget* GridRow();
  QWidget* SliderRow(const QString& title, model::Setting<double>& value,
                     int least, int most, const QString& unit);
  QWidget* Switch(const QString& text, model::Setting<bool>& value);
  QWidget* Swatches();
  // Shows `row` only with those tools.
  void AddOption(QWidget* row, Kinds kinds);
  void ShowOptions();

  Shell& shell_;
  tools::ToolOptions& options_;
  QVBoxLayout* column_;
  QWidget* scope_;
  std::vector<std::pair<QWidget*, Kinds>> rows_;
  model::Subscriptions subscriptions_;
};

}  // namespace retake::gui

#endif  // EDITOR_CLIENT_GUI_VIEWPORT_TOOLS_PANEL_H_
