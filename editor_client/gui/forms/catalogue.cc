#include "editor_client/gui/forms/catalogue.h"

#include <QLineEdit>
#include <QListWidget>
#include <algorithm>
#include <utility>

#include "common/json/writer.h"
#include "editor_client/gui/forms/fields/text_fields.h"
#include "editor_client/gui/shell/text.h"
#include "editor_client/model/forms/renaming.h"

namespace retake::gui {
namespace {

constexpr int kMostListRows = 5;

bool Numbered(const Catalogue& map) {
  return map.referent == v1::REFERENT_PLAYER;
}

std::string FreshKey(const Form& form, const Catalogue& map,
                     const std::string& stem) {
  const auto taken = model::KeysAt(form.scenario(), map.path);
  if (!Numbered(map)) return model::FreshName(stem, taken);
  int number = 1;
  while (std::ranges::count(taken, std::to_string(number)) > 0) ++number;
  return std::to_string(number);
}

// A copy of `original` or, if that is empty, a new one.
void AddEntry(Form& form, const Catalogue& map, const std::string& original) {
  form.WhenSettled([&form, map, original] {
    const std::string noun = EnumName(map.referent);
    const std::string key =
        FreshKey(form, map, original.empty() ? noun : original + " copy");
    const std::string json =
        original.empty()
            ? map.fresh(key)
            : model::JsonAt(form.scenario(), map.path + "." + original);
    model::Transact(
        form.editor,
        original.empty() ? "Add " + noun : "Duplicate " + noun + " " + original,
        {model::SetEdit(map.path + "." + key, json)}, v1::SCOPE_SCENARIO,
        form.Expect([&form, map, key](const auto& result) {
          if (!result.ok())
            return form.editor.remote.failed.Emit(result.status());
          form.chosen[map.path] = key;
        }));
  });
}

void RemoveEntry(Form& form, const Catalogue& map, const std::string& key) {
  form.Change("Remove " + EnumName(map.referent) + " " + key, [&form, map,
                                                               key] {
    std::vector<std::string> paths = {map.path + "." + key};
    if (Numbered(map)) {
      for (const std::string& other :
           model::KeysAt(form.scenario(), "diplomacy")) {
        paths.push_back(
            other == key ? "diplomacy." + key
                         : fmt::format("diplomacy.{}.towards.{}", other, key));
      }
    }
    model::Edits edits;
    for (const std::string& path : paths) {
      if (!form.At(path).isNull())
        edits.push_back(model::SetEdit(path, "null"));
    }
    return edits;
  });
}

Binding BindKey(Form& form, const Catalogue& map, const std::string& key) {
  const auto text = [](const QJsonValue& name) {
    return name.toString().toStdString();
  };
  return {.name = map.path + "." + key + " key",
          .label = "Rename " + EnumName(map.referent) + " " + key,
          .read = [key] { return Text(key); },
          .write =
              [&form, map, key, text](const QJsonValue& name) {
                return model::RenamingEdits(form.editor.outline, map.path,
                                            map.referent, key, text(name));
              },
          .check = [&form, map, text](const QJsonValue& name) -> QString {
            if (name.toString().isEmpty() || name.toString().contains('.')) {
              return "Type a name without dots.";
            }
            return form.At(map.path + "." + text(name)).isNull()
                       ? ""
                       : "That name is taken.";
          },
          .accepted =
              [&form, map, key, text](const QJsonValue& name) {
                form.MoveLooks(
                    {{map.path + "." + key, map.path + "." + text(name)}});
                form.chosen[map.path] = text(name);
              },
          .waits_its_turn = true};
}

std::vector<model::Choice> EntriesOf(const Form& form, const Catalogue& map) {
  std::vector<model::Choice> entries;
  if (Numbered(map)) {
    entries = model::Owners(form.scenario());
    entries.erase(entries.begin());
    for (model::Choice& entry : entries) {
      entry.text = entry.json + "  " + entry.text;
    }
    return entries;
  }
  for (const std::string& key : model::KeysAt(form.scenario(), map.path)) {
    entries.push_back({key, key});
  }
  return entries;
}

QListWidget* MakeEntryList(Form& form, const Catalogue& map,
                           QLineEdit* search) {
  auto* list = new QListWidget;
  list->setObjectName(Text(map.path));
  list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  list->setIconSize({12, 12});
  form.Watch(list, [&form, map, list, search,
                    listed = std::vector<model::Choice>()]() mutable {
    const QSignalBlocker quiet(list);
    std::vector<model::Choice> entries = EntriesOf(form, map);
    const int rows = std::min<int>(entries.size(), kMostListRows);
    std::erase_if(entries, [search](const model::Choice& entry) {
      return !Text(entry.text).contains(search->text(), Qt::CaseInsensitive);
    });
    const int row_pixels = list->fontMetrics().height() + 5;
    list->setFixedHeight(rows * row_pixels + 2);
    list->setVisible(rows > 0);
    if (std::exchange(listed, entries) != entries) {
      list->clear();
      for (const model::Choice& entry : entries) {
        auto* item =
            new QListWidgetItem(Swatch(entry.colour), Text(entry.text), list);
        item->setData(Qt::UserRole, Text(entry.json));
        item->setSizeHint({0, row_pixels});
      }
    }
    const auto chosen = std::ranges::find(entries, ChosenIn(form, map.path),
                                          &model::Choice::json);
    list->setCurrentRow(chosen != entries.end() ? chosen - entries.begin()
                                                : -1);
  });
  QObject::connect(list, &QListWidget::itemSelectionChanged, list,
                   [&form, list, path = map.path] {
                     for (const QListWidgetItem* item : list->selectedItems()) {
                       form.chosen[path] =
                           item->data(Qt::UserRole).toString().toStdString();
                     }
                     form.Refresh();
                   });
  return list;
}

}  // namespace

std::string ChosenIn(Form& form, const std::string& map_path) {
  const auto keys = model::KeysAt(form.scenario(), map_path);
  std::string& chosen = form.chosen[map_path];
  if (std::ranges::count(keys, chosen) > 0) return chosen;
  std::string first = keys.empty() ? "" : keys.front();
  // One that has just been added or renamed is still on its way.
  if (form.settled()) chosen = first;
  return first;
}

void AddCatalogue(Form& form, Rows& rows, const Catalogue& catalogue) {
  const Catalogue& map = catalogue;
  const QString noun = Text(EnumName(map.referent));
  const auto chosen = [&form, path = map.path] { return ChosenIn(form, path); };
  const auto any = [chosen] { return !chosen().empty(); };
  auto* bar = new QWidget;
  auto* line = new QHBoxLayout(bar);
  line->setContentsMargins({});
  line->setSpacing(2);
  rows.Add(bar);
  if (map.chooser != nullptr) {
    line->addWidget(HintLabel("Arrows lead to what a technology allows."), 1);
    rows.Add(map.chooser);
  } else {
    auto* search = new QLineEdit;
    search->setObjectName(Text(map.path) + " search");
    search->setPlaceholderText("Search " + noun + "s");
    search->setClearButtonEnabled(true);
    QObject::connect(search, &QLineEdit::textChanged, &form, &Form::Refresh);
    line->addWidget(search, 1);
    rows.Add(MakeEntryList(form, map, search));
  }
  line->addWidget(
      ForEditing(form, IconButton(shapes::kPlus, "Add " + noun,
                                  [&form, map] { AddEntry(form, map, ""); })));
  line->addWidget(ForEditing(
      form,
      IconButton("<rect x='9' y='9' width='11' height='11' rx='1'/>"
                 "<path d='M5 15H4V4h11v1'/>",
                 "Duplicate " + noun,
                 [&form, map, chosen] { AddEntry(form, map, chosen()); }),
      any));
  line->addWidget(ForEditing(
      form,
      IconButton("<path d='M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13'/>",
                 "Remove " + noun,
                 [&form, map, chosen] { RemoveEntry(form, map, chosen()); }),
      any));
  rows.AddVarying(
      form, chosen, [&form, map](Rows& entry, const std::string& key) {
        if (key.empty()) return entry.Add(HintLabel(map.when_empty));
        entry.setContentsMargins(0, 4, 0, 0);
        if (!Numbered(map)) {
          entry.Add("Name",
                    Field::Make<TextField>(form, BindKey(form, map, key)));
        }
        map.build(entry, map.path + "." + key);
      });
}

}  // namespace retake::gui
