#ifndef EDITOR_CLIENT_GUI_VIEWPORT_TEMPLATE_PALETTE_H_
#define EDITOR_CLIENT_GUI_VIEWPORT_TEMPLATE_PALETTE_H_

#include <QLineEdit>
#include <QTreeWidget>

#include "editor_client/model/tools/tool_options.h"

namespace retake::gui {

// The scenario's templates by kind, with a search field. Choosing one takes up
// the place tool, unless the designer is scattering.
class TemplatePalette final : public QWidget {
 public:
  TemplatePalette(model::Editor& editor, tools::ToolOptions& options);

 private:
  void Fill();
  // Gives the first match, or null.
  QTreeWidgetItem* Filter();
  void Choose(const QTreeWidgetItem* item);

  model::Editor& editor_;
  tools::ToolOptions& options_;
  QLineEdit* search_;
  QTreeWidget* tree_;
  model::Subscriptions subscriptions_;
};

}  // namespace retake::gui

#endif  // EDITOR_CLIENT_GUI_VIEWPORT_TEMPLATE_PALETTE_H_
