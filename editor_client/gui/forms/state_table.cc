#include "editor_client/gui/forms/state_table.h"

#include <QHeaderView>
#include <QTreeWidget>
#include <optional>
#include <utility>

#include "editor_client/gui/shell/text.h"
#include "editor_client/gui/shell/theme.h"
#include "editor_client/model/forms/field_words.h"

namespace retake::gui {
namespace {

using NamedTexts = std::vector<std::pair<QString, QString>>;

NamedTexts StateRows(const absl::StatusOr<v1::FieldList>& state,
                     const std::string& prefix) {
  if (!state.ok()) return {{"Unknown", Sentence(MessageOf(state.status()))}};
  NamedTexts rows;
  for (const v1::Field& field : state->fields()) {
    if (!field.name().starts_with(prefix + ".")) continue;
    rows.emplace_back(
        Text(model::PlainWords(field.name().substr(prefix.size() + 1))),
        Text(field.value()));
  }
  return rows;
}

void FillStateTable(QTreeWidget& table, const NamedTexts& rows) {
  const int count = rows.size();
  while (table.topLevelItemCount() > count) delete table.topLevelItem(count);
  for (int i = 0; i < count; ++i) {
    if (i == table.topLevelItemCount()) new QTreeWidgetItem(&table);
    QTreeWidgetItem& item = *table.topLevelItem(i);
    item.setForeground(0, QColor(ink::kQuiet));
    item.setText(0, rows[i].first);
    item.setText(1, rows[i].second);
    item.setToolTip(1, AsToolTip(rows[i].second));
  }
  table.setFixedHeight(count * std::max(table.sizeHintForRow(0), 0) + 4);
}

}  // namespace

QWidget* MakeStateTable(Form& form, EntityId id) {
  auto* table = new QTreeWidget;
  table->setObjectName("inspector.state");
  table->setColumnCount(2);
  table->setHeaderHidden(true);
  table->setRootIsDecorated(false);
  table->setSelectionMode(QAbstractItemView::NoSelection);
  table->setFocusPolicy(Qt::NoFocus);
  table->header()->setSectionResizeMode(0, QHeaderView::ResizeToContents);
  FillStateTable(*table, {});
  using Shown = std::tuple<Tick, uint64_t, uint64_t>;
  form.Watch(
      table, [&form, table, id, asked = std::optional<Shown>()]() mutable {
        const v1::SessionStatus& status = form.editor.session.status();
        const Shown now = {status.tick(), status.hash(), status.last_change()};
        if (!form.on_show || std::exchange(asked, now) == now) return;
        v1::InspectRequest request;
        request.set_name("entities." + Hex(id));
        request.set_tick(status.tick());
        form.editor.remote.Ask(
            "inspector",
            [request](const client::Client& server) {
              return server.Inspect(request);
            },
            [alive = QPointer(table),
             request](const absl::StatusOr<v1::FieldList>& state) {
              if (alive != nullptr)
                FillStateTable(*alive, StateRows(state, request.name()));
            });
      });
  return table;
}

}  // namespace retake::gui
