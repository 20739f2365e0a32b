#include "editor_client/gui/forms/card_list.h"

#include <QJsonArray>
#include <memory>
#include <utility>
#include <vector>

#include "editor_client/gui/forms/schema_form.h"
#include "editor_client/gui/shell/text.h"
#include "editor_client/model/forms/defaults.h"
#include "editor_client/model/forms/summaries.h"

namespace retake::gui {
namespace {

// The edits of one list.
struct CardEdits {
  int Size() const { return form.At(path).toArray().size(); }
  std::string At(int index) const { return path + "." + std::to_string(index); }
  std::string Noun() const {
    return Text(field.message_type()->name()).toLower().toStdString();
  }

  void Append(const std::string& json) const {
    form.Change("Add " + Noun(), [list = *this, json]() -> model::Edits {
      const std::string end = list.At(list.Size());
      list.form.open_folds.insert(end);
      list.form.newest_card = end;
      return {model::SetEdit(end, json)};
    });
  }

  void Remove(int index) const {
    form.Change(
        "Remove " + Noun(),
        [at = At(index)]() -> model::Edits {
          return {model::SetEdit(at, "null")};
        },
        [list = *this, index, size = Size()] {
          for (int i = index; i + 1 < size; ++i) list.SwapLooks(i, i + 1);
          std::erase_if(list.form.refusals, [&](const auto& entry) {
            return entry.first.starts_with(list.At(size - 1) + ".");
          });
        });
  }

  void Swap(int a, int b) const {
    form.Change(
        "Move " + Noun(),
        [list = *this, a, b]() -> model::Edits {
          const v1::Scenario& scenario = list.form.scenario();
          if (std::max(a, b) >= list.Size()) return {};
          return {
              model::SetEdit(list.At(a), model::JsonAt(scenario, list.At(b))),
              model::SetEdit(list.At(b), model::JsonAt(scenario, list.At(a)))};
        },
        [list = *this, a, b] { list.SwapLooks(a, b); });
  }

  void SwapLooks(int a, int b) const {
    form.MoveLooks({{At(a), At(b)}, {At(b), At(a)}});
  }

  Form& form;
  std::string path;
  const model::SchemaField& field;
};

// Offers the kinds of a message that is one of several.
void OfferKinds(const CardEdits& list, QWidget& button) {
  const auto& kinds = *list.field.message_type()->oneof_decl(0);
  QMenu* menu = PassingMenu(button);
  for (int i = 0; i < kinds.field_count(); ++i) {
    const model::SchemaField& kind = *kinds.field(i);
    const auto start = model::DefaultFor(list.form.editor, kind);
    std::string text = model::WordsFor(kind).label;
    if (!start.ok()) text += " (" + MessageOf(start.status()) + ")";
    const std::string json =
        fmt::format("{{\"{}\":{}}}", kind.name(), start.value_or(""));
    menu->addAction(Text(text), menu, [list, json] { list.Append(json); })
        ->setEnabled(start.ok());
  }
  PopUpBelow(*menu, button);
}

QAbstractButton* MakeCardAdder(const CardEdits& list) {
  QAbstractButton* button = TextButton("Add " + Text(list.Noun()), [] {});
  button->setObjectName(Text(list.path) + " add");
  button->setProperty("adder", true);
  QObject::connect(button, &QAbstractButton::clicked, button, [list, button] {
    if (list.field.message_type()->real_oneof_decl_count() > 0) {
      return OfferKinds(list, *button);
    }
    list.form.WhenSettled([list] {
      list.Append(
          model::DefaultFor(list.form.editor, list.field).value_or("{}"));
    });
  });
  return ForEditing(list.form, button);
}

Fold* MakeListCard(const CardEdits& list, int index,
                   const CardButtons& buttons) {
  Form& form = list.form;
  Fold* card = MakeCard(form, list.At(index), *list.field.message_type());
  const auto add = [&](std::string_view shape, const QString& name,
                       std::function<void()> act,
                       std::function<bool()> possible) {
    QAbstractButton* button = IconButton(shape, name, std::move(act));
    button->setObjectName(Text(list.At(index)) + " " + name);
    card->AddButton(ForEditing(form, button, std::move(possible)));
  };
  if (buttons) {
    buttons(*card, list.At(index));
  } else {
    add(
        "<path d='M12 19V5M6 11l6-6l6 6'/>", "Move up",
        [list, index] { list.Swap(index - 1, index); },
        [index] { return index > 0; });
    add(
        "<path d='M12 5v14M6 13l6 6l6-6'/>", "Move down",
        [list, index] { list.Swap(index, index + 1); },
        [list, index] { return !list.form.At(list.At(index + 1)).isNull(); });
  }
  add(shapes::kCross, "Remove", [list, index] { list.Remove(index); }, {});
  return card;
}

}  // namespace

Fold* MakeCard(Form& form, const std::string& path,
               const model::SchemaType& type, const std::string& prefix) {
  return new Fold(
      form, path,
      [&form, &type, path, prefix] {
        return prefix + model::SummaryAt(form.editor, type, path);
      },
      [&form, &type, path](Rows& rows) { AddMessage(form, rows, path, type); });
}

void AddCardList(Form& form, Rows& rows, const std::string& path,
                 const model::SchemaField& field, const CardButtons& buttons) {
  const CardEdits list = {form, path, field};
  auto* holder = new Rows;
  rows.Add(holder);
  // Only the end changes, so that the cards before it keep their focus.
  form.Watch(holder,
             [list, holder, buttons, cards = std::vector<Fold*>()]() mutable {
               const size_t size = list.Size();
               for (; cards.size() > size; cards.pop_back()) {
                 if (QWidget* focused = cards.back()->focusWidget())
                   focused->clearFocus();
                 delete cards.back();
               }
               while (cards.size() < size) {
                 cards.push_back(MakeListCard(list, cards.size(), buttons));
                 holder->Add(cards.back());
                 if (list.form.newest_card == list.At(cards.size() - 1)) {
                   list.form.newest_card.clear();
                   ScrollTo(*cards.back());
                 }
               }
               holder->setVisible(size > 0);
             });
  if (!buttons) rows.Add(MakeCardAdder(list));
}

}  // namespace retake::gui
