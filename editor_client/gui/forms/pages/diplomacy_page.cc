#include <QCheckBox>
#include <QGridLayout>
#include <QPushButton>
#include <array>

#include "common/json/scalar.h"
#include "editor_client/gui/forms/pages/pages.h"
#include "editor_client/gui/shell/text.h"
#include "editor_client/gui/shell/theme.h"
#include "editor_client/model/forms/schema.h"

namespace retake::gui {
namespace {

struct StanceLook {
  const char* name;
  QRgb colour;
};
constexpr std::array<StanceLook, 3> kStanceLooks = {
    {{"enemy", ink::kInvalid},
     {"neutral", ink::kAcceptable},
     {"ally", ink::kValid}}};
// With more, names and stances are abbreviated.
constexpr size_t kMostSpeltPlayers = 4;

std::string StancePath(const std::string& player, const std::string& towards) {
  return "diplomacy." + player + ".towards." + towards;
}

size_t StanceAt(const Form& form, const std::string& path) {
  const QString name = form.At(path).toString();
  return name == "ally" ? 2 : name == "neutral" ? 1 : 0;
}

QWidget* MakeStanceCell(Form& form, const model::Choice& player,
                        const model::Choice& other, const QCheckBox& mutual,
                        bool spelt) {
  const std::string path = StancePath(player.json, other.json);
  const std::string back = StancePath(other.json, player.json);
  const std::string label =
      "Change how " + player.text + " treats " + other.text;
  QAbstractButton* cell = TextButton("", [&form, &mutual, path, back, label] {
    form.Change(label, [&form, path, back, both = mutual.isChecked()] {
      const std::string next = JsonString(
          kStanceLooks[(StanceAt(form, path) + 1) % kStanceLooks.size()].name);
      model::Edits edits = {model::SetEdit(path, next)};
      if (both) edits.push_back(model::SetEdit(back, next));
      return edits;
    });
  });
  cell->setObjectName(Text(path));
  cell->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
  form.Watch(cell, [&form, cell, path, spelt, player, other] {
    const StanceLook& look = kStanceLooks[StanceAt(form, path)];
    const QString text =
        Text(model::PlainWords(look.name)).left(spelt ? -1 : 1);
    if (cell->text() == text) return;
    cell->setText(text);
    cell->setToolTip(AsToolTip(
        Text(player.text + " treats " + other.text + " as " + look.name)));
    const QColor colour(look.colour);
    cell->setStyleSheet(
        QString("QPushButton { padding: 4px 0; color: %1; background: %2; }")
            .arg(colour.lighter(135).name(), colour.darker(330).name()));
  });
  return ForEditing(form, cell);
}

QLabel* MakePlayerTag(const model::Choice& player, bool spelt,
                      const QString& edge) {
  QLabel* tag = PlainLabel();
  tag->setText(tag->fontMetrics().elidedText(
      Text(spelt ? player.text : player.json), Qt::ElideRight, 64));
  tag->setToolTip(AsToolTip(Text(player.text)));
  tag->setAlignment(edge == "left" ? Qt::AlignVCenter : Qt::AlignCenter);
  tag->setStyleSheet(
      QString("QLabel { border: 0 solid; border-%1: 3px solid %2; }")
          .arg(edge, QColor(player.colour).name()));
  return tag;
}

QWidget* MakeStanceMatrix(Form& form, const QCheckBox& mutual) {
  const std::vector<model::Choice> owners = model::Owners(form.scenario());
  const bool spelt = owners.size() - 1 <= kMostSpeltPlayers;
  auto* matrix = new QWidget;
  auto* grid = new QGridLayout(matrix);
  grid->setContentsMargins({});
  grid->setSpacing(spelt ? 4 : 1);
  for (size_t i = 1; i < owners.size(); ++i) {
    grid->addWidget(MakePlayerTag(owners[i], true, "left"), i, 0);
    QLabel* top = MakePlayerTag(owners[i], spelt, "bottom");
    top->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    grid->addWidget(top, 0, i);
    grid->setColumnStretch(i, 1);
    for (size_t j = 1; j < owners.size(); ++j) {
      if (i == j) continue;
      grid->addWidget(MakeStanceCell(form, owners[i], owners[j], mutual, spelt),
                      i, j);
    }
  }
  return matrix;
}

}  // namespace

void AddDiplomacyPage(Form& form, Rows& rows) {
  rows.Add(HintLabel(
      "How each row's player treats each column's. Click to change it. Enemies "
      "are attacked on sight, neutrals on an order, and allies never."));
  auto* mutual = new QCheckBox("Change both ways at once");
  mutual->setChecked(true);
  rows.AddVarying(
      form,
      [&form] {
        std::string players;
        for (const model::Choice& owner : model::Owners(form.scenario())) {
          players +=
              fmt::format("{} {} {}\n", owner.json, owner.text, owner.colour);
        }
        return players;
      },
      [&form, mutual](Rows& inside, const std::string& /*players*/) {
        inside.Add(MakeStanceMatrix(form, *mutual));
      });
  rows.Add(mutual);
}

}  // namespace retake::gui
