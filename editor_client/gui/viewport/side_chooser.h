#ifndef EDITOR_CLIENT_GUI_VIEWPORT_SIDE_CHOOSER_H_
#define EDITOR_CLIENT_GUI_VIEWPORT_SIDE_CHOOSER_H_

#include <QComboBox>

#include "editor_client/model/editor.h"

namespace retake::gui {

// Shows and sets `editor.player`.
class SideChooser final : public QComboBox {
 public:
  SideChooser(model::Editor& editor, bool with_nature);

 private:
  void Fill();
  void ShowChoice();

  model::Editor& editor_;
  bool with_nature_;
  model::Subscriptions subscriptions_;
};

// A rounded patch of one colour.
QIcon PatchIcon(QRgb colour);

}  // namespace retake::gui

#endif  // EDITOR_CLIENT_GUI_VIEWPORT_SIDE_CHOOSER_H_
