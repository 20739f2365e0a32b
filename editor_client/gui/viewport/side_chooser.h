#ifndef EDITOR_CLIENT_GUI_VIEWPORT_SIDE_CHOOSER_H_
#define EDITOR_CLIENT_GUI_VIEWPORT_SIDE_CHOOSER_H_

#include <QComboBox>

#include "editor_client/model/editor.h"

namespace retake::gui {

// Shows and sets a choice among the players.
class SideChooser final : public QComboBox {
 public:
  SideChooser(model::Editor& editor, model::Setting<uint32_t>& choice,
              bool with_nature);

 private:
  void Fill();
  void ShowChoice();

  model::Editor& editor_;
  model::Setting<uint32_t>& choice_;
  bool with_nature_;
  model::Subscriptions subscriptions_;
};

// A rounded patch of one colour.
QIcon PatchIcon(QRgb colour);

}  // namespace retake::gui

#endif  // EDITOR_CLIENT_GUI_VIEWPORT_SIDE_CHOOSER_H_
