#include "editor_client/gui/files/opening_dialogs.h"

#include <QLineEdit>
#include <QListWidget>
#include <QSpinBox>

#include "common/limits.h"
#include "common/units.h"
#include "editor_client/gui/shell/form_dialog.h"
#include "editor_client/gui/shell/text.h"

namespace retake::gui {
namespace {

void ChooseShippedMap(QWidget& window, const std::vector<std::string>& maps,
                      const OnSource& open) {
  auto* dialog = new FormDialog(window, "Open a 0 A.D. map", "Open");
  auto* filter = dialog->AddField<QLineEdit>("Find");
  auto* list = new QListWidget;
  list->setMinimumHeight(360);
  dialog->form().addRow(list);
  const auto fill = [=](QString wanted) {
    wanted.replace('_', ' ');
    list->clear();
    for (const std::string& map : maps) {
      const QString name =
          Text(map).section('/', 1).chopped(4).replace('_', ' ');
      if (!name.contains(wanted, Qt::CaseInsensitive)) continue;
      (new QListWidgetItem(name, list))->setData(Qt::UserRole, Text(map));
    }
    list->setCurrentRow(0);
    dialog->accept_button().setEnabled(list->count() > 0);
  };
  fill({});
  QObject::connect(filter, &QLineEdit::textChanged, dialog, fill);
  QObject::connect(list, &QListWidget::itemDoubleClicked, dialog,
                   &QDialog::accept);
  QObject::connect(dialog, &QDialog::accepted, dialog, [list, open] {
    open({model::Source::Kind::kShippedMap,
          list->currentItem()->data(Qt::UserRole).toString().toStdString()});
  });
  dialog->open();
}

}  // namespace

void AskForBlankMap(Shell& shell, const OnSource& open) {
  auto* dialog = new FormDialog(shell.window, "New scenario", "Create");
  auto* tiles = dialog->AddField<QSpinBox>("Size");
  tiles->setRange(8, kMaxTiles);
  tiles->setSingleStep(16);
  tiles->setSuffix(" tiles");
  QLabel* metres = HintLabel();
  dialog->form().addRow("", metres);
  QObject::connect(tiles, &QSpinBox::valueChanged, metres, [metres](int count) {
    metres->setText(
        QString("Flat land, %1 by %1 metres.").arg(count * kTileMetres));
  });
  tiles->setValue(64);
  auto* players = dialog->AddField<QSpinBox>("Players");
  players->setRange(1, kMaxPlayers);
  players->setValue(2);
  QObject::connect(dialog, &QDialog::accepted, dialog, [=] {
    open({.kind = model::Source::Kind::kBlank,
          .tiles = static_cast<uint32_t>(tiles->value()),
          .players = static_cast<uint32_t>(players->value())});
  });
  dialog->open();
}

void AskForShippedMap(Shell& shell, const OnSource& open) {
  shell.editor.remote.Ask(
      "shipped maps",
      [](const client::Client& /*server*/) { return model::ListShippedMaps(); },
      [&shell, open](const absl::StatusOr<std::vector<std::string>>& maps) {
        if (!maps.ok()) return shell.editor.remote.failed.Emit(maps.status());
        ChooseShippedMap(shell.window, *maps, open);
      });
}

}  // namespace retake::gui
