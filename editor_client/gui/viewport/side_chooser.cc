#include "editor_client/gui/viewport/side_chooser.h"

#include "common/limits.h"
#include "editor_client/gui/shell/text.h"
#include "editor_client/gui/shell/theme.h"

namespace retake::gui {

SideChooser::SideChooser(model::Editor& editor,
                         model::Setting<uint32_t>& choice, bool with_nature)
    : editor_(editor), choice_(choice), with_nature_(with_nature) {
  setFocusPolicy(Qt::TabFocus);
  setSizeAdjustPolicy(AdjustToMinimumContentsLengthWithIcon);
  setMinimumContentsLength(10);
  editor.outline.settings_changed.Subscribe(subscriptions_, [this] { Fill(); });
  choice.changed.Subscribe(subscriptions_, [this] { ShowChoice(); });
  connect(this, &QComboBox::activated, this,
          [this] { choice_.Set(currentData().toUInt()); });
}

void SideChooser::Fill() {
  clear();
  const auto& players = editor_.outline.settings().players();
  for (uint32_t number = 1; number <= kMaxPlayers; ++number) {
    const auto found = players.find(number);
    if (found == players.end()) continue;
    const v1::Colour& colour = found->second.colour();
    addItem(PatchIcon(qRgb(colour.r(), colour.g(), colour.b())),
            Text(fmt::format("{}  {}", number, found->second.name())), number);
  }
  if (with_nature_) addItem(PatchIcon(ink::kQuiet), "Nature", 0U);
  ShowChoice();
}

void SideChooser::ShowChoice() { setCurrentIndex(findData(choice_.get())); }

QIcon PatchIcon(QRgb colour) {
  return LineIcon(
      "<rect x='3' y='3' width='18' height='18' rx='3' fill='currentColor'/>",
      colour);
}

}  // namespace retake::gui
