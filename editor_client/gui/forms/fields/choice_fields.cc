#include "editor_client/gui/forms/fields/choice_fields.h"

#include <QKeyEvent>
#include <QLineEdit>
#include <QMenu>
#include <QPushButton>
#include <QScopedValueRollback>
#include <algorithm>
#include <utility>

#include "editor_client/gui/forms/parts.h"
#include "editor_client/gui/shell/text.h"
#include "editor_client/gui/shell/theme.h"
#include "editor_client/model/forms/defaults.h"
#include "editor_client/model/forms/summaries.h"

namespace retake::gui {
namespace {

constexpr qsizetype kMostChips = 60;
constexpr int kChipTextPixels = 150;

QString BareText(const QJsonValue& value) {
  return value.isString() ? value.toString() : Text(JsonOf(value));
}

}  // namespace

ChoiceField::ChoiceField(Form& form, Binding binding, Choices choices)
    : Field(form, std::move(binding)),
      box_(new QComboBox),
      choices_(std::move(choices)) {
  SetControl(box_);
  box_->setFocusPolicy(Qt::StrongFocus);
  box_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
  box_->setMinimumContentsLength(4);
  box_->setIconSize({12, 12});
  connect(box_, &QComboBox::activated, this,
          [this] { in_key_ ? Begin() : Submit(); });
}

void ChoiceField::Show(const QJsonValue& value) {
  if (std::vector<model::Choice> now = choices_(); now != listed_) {
    listed_ = std::move(now);
    box_->clear();
    for (const model::Choice& choice : listed_) {
      box_->addItem(Swatch(choice.colour), Text(choice.text));
    }
  }
  const auto found =
      std::ranges::find(listed_, JsonOf(value), &model::Choice::json);
  const bool known = found != listed_.end() && !value.isUndefined();
  const QString text = BareText(value);
  box_->setPlaceholderText(value.isUndefined() ? "mixed"
                           : text.isEmpty()    ? "none"
                                               : text + " (missing)");
  box_->setCurrentIndex(known ? found - listed_.begin() : -1);
}

// Letters, arrows and Delete are not for the map while the box has the focus.
bool ChoiceField::eventFilter(QObject* watched, QEvent* event) {
  if (event->type() == QEvent::ShortcutOverride) {
    const auto& key = *static_cast<QKeyEvent*>(event);
    if (key.key() < Qt::Key_F1 &&
        !key.modifiers().testAnyFlags(Qt::ControlModifier | Qt::AltModifier)) {
      event->accept();
      return true;
    }
  }
  if (Field::eventFilter(watched, event)) return true;
  if (event->type() != QEvent::KeyPress) return false;
  const QScopedValueRollback during(in_key_, true);
  return box_->event(event);
}

void ChoiceField::Submit() {
  if (box_->currentIndex() < 0) return Drop();
  Commit(ParseJson(listed_.at(box_->currentIndex()).json));
}

CheckField::CheckField(Form& form, Binding binding, const QString& text)
    : Field(form, std::move(binding)), box_(new QCheckBox(AsMenuText(text))) {
  SetControl(box_);
  connect(box_, &QCheckBox::clicked, this, [this](bool on) { Commit(on); });
}

ChipsField::ChipsField(Form& form, Binding binding,
                       const model::SchemaField& schema)
    : Field(form, std::move(binding)),
      schema_(schema),
      grid_(new QGridLayout),
      adder_(MakeAdder()) {
  auto* holder = new QWidget;
  holder->setLayout(grid_);
  grid_->setContentsMargins({});
  grid_->setSpacing(3);
  grid_->setColumnStretch(0, 1);
  grid_->setColumnStretch(1, 1);
  adder_->setObjectName(Text(binding_.name) + " add");
  adder_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
  SetControl(holder);
}

void ChipsField::Show(const QJsonValue& value) {
  values_ = value.toArray();
  QStringList texts;
  for (const auto& element : values_) texts.push_back(TextOf(element));
  if (std::exchange(texts_, texts) == texts) return;
  for (QWidget* chip : std::exchange(chips_, {})) {
    // Qt would pass the focus on to another panel.
    if (chip->hasFocus()) adder_->setFocus();
    chip->hide();
    chip->deleteLater();
  }
  const int shown = std::min(texts.size(), kMostChips);
  for (int i = 0; i < shown; ++i) {
    auto* chip =
        new QPushButton(LineIcon(shapes::kCross, ink::kQuiet),
                        AsMenuText(fontMetrics().elidedText(
                            texts[i], Qt::ElideMiddle, kChipTextPixels)));
    chip->setProperty("chip", true);
    chip->setIconSize({11, 11});
    chip->setToolTip(AsToolTip("Remove " + texts[i]));
    chip->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    connect(chip, &QPushButton::clicked, this, [this, i] {
      QJsonArray kept = values_;
      kept.removeAt(i);
      Commit(kept);
    });
    grid_->addWidget(chips_.emplace_back(chip), i / 2, i % 2);
  }
  int next = shown;
  if (texts.size() > shown) {
    grid_->addWidget(chips_.emplace_back(HintLabel(
                         QString("and %1 more").arg(texts.size() - shown))),
                     next / 2, next % 2);
    ++next;
  }
  grid_->removeWidget(adder_);
  grid_->addWidget(adder_, next / 2, next % 2, 1, 2 - next % 2);
}

QWidget* ChipsField::MakeAdder() {
  const v1::Referent referent = model::ReferentOf(schema_);
  if (referent == v1::REFERENT_UNSPECIFIED && schema_.enum_type() == nullptr) {
    auto* input = new QLineEdit;
    input->setPlaceholderText("Type, then Enter");
    connect(input, &QLineEdit::returnPressed, this, [this, input] {
      const QString word = input->text().trimmed();
      input->clear();
      if (!word.isEmpty()) Add({word});
    });
    return input;
  }
  auto* button = new QPushButton(
      referent == v1::REFERENT_OBJECT ? "Add selection" : "Add…");
  button->setProperty("adder", true);
  connect(button, &QPushButton::clicked, this, [this, button, referent] {
    if (referent == v1::REFERENT_OBJECT) {
      QJsonArray uuids;
      for (const std::string& uuid : model::SelectedUuids(form_.editor)) {
        uuids.append(Text(uuid));
      }
      if (!uuids.isEmpty()) return Add(uuids);
      return ShowTrouble("Select objects of the scenario first.");
    }
    QMenu* menu = PassingMenu(*button);
    for (const model::Choice& choice : Offered()) {
      const QJsonValue value = ParseJson(choice.json);
      if (values_.contains(value)) continue;
      menu->addAction(Swatch(choice.colour), AsMenuText(Text(choice.text)),
                      this, [this, value] { Add({value}); });
    }
    if (menu->isEmpty()) menu->addAction("Nothing to add")->setEnabled(false);
    PopUpBelow(*menu, *button);
  });
  return button;
}

QString ChipsField::TextOf(const QJsonValue& value) const {
  const std::string text = value.toString().toStdString();
  switch (model::ReferentOf(schema_)) {
    case v1::REFERENT_OBJECT:
      return Text(model::ObjectName(form_.editor.outline, text));
    case v1::REFERENT_PLAYER:
      return Text(model::PlayerName(form_.scenario(), value.toInt()));
    default:
      return BareText(value);
  }
}

std::vector<model::Choice> ChipsField::Offered() const {
  return model::ChoicesFor(form_.scenario(), schema_, binding_.name);
}

void ChipsField::Add(const QJsonArray& values) {
  QJsonArray all = values_;
  for (const auto& value : values) {
    if (!values_.contains(value)) all.append(value);
  }
  Commit(all);
}

}  // namespace retake::gui
