#include "editor_client/gui/viewport/order_rows.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDoubleSpinBox>
#include <QLineEdit>
#include <QPushButton>
#include <algorithm>
#include <cmath>
#include <functional>
#include <utility>

#include "common/declarations.h"
#include "editor_client/gui/shell/text.h"
#include "editor_client/model/forms/field_words.h"
#include "editor_client/model/tools/declared_orders.h"

namespace retake::gui {
namespace {

constexpr size_t kMostChoiceButtons = 4;
constexpr int kMostOrdersInLine = 3;
constexpr int kLongestChoicePixels = 120;

using Titled = std::vector<std::pair<std::string, QString>>;

// Empty for an argument that is no choice.
Titled TitledChoices(const model::Editor& editor,
                     const v1::Parameter& argument) {
  const bool templates = argument.type() == v1::Parameter::TYPE_TEMPLATE;
  Titled titled;
  if (!templates && argument.type() != v1::Parameter::TYPE_CHOICE) return {};
  for (const std::string& name :
       ChoicesOf(argument, editor.outline.settings())) {
    titled.emplace_back(name,
                        Text(templates ? tools::TitleOf(editor, name) : name));
  }
  return titled;
}

// The first argument whose choices are few enough to have a button each.
const v1::Parameter* PivotOf(const model::Editor& editor,
                             const v1::OrderKind& kind) {
  for (const v1::Parameter& argument : kind.arguments()) {
    const size_t count = TitledChoices(editor, argument).size();
    if (count > 0 && count <= kMostChoiceButtons) return &argument;
  }
  return nullptr;
}

bool CanShareLine(const v1::OrderKind& a, const v1::OrderKind& b) {
  return a.arguments().empty() && b.arguments().empty() &&
         a.to_entities() == b.to_entities();
}

// Each control starts at `value`, and keeps it up to date.
QWidget* NumberControl(const v1::Parameter& argument, v1::Value& value) {
  const bool whole = argument.type() == v1::Parameter::TYPE_INTEGER;
  const double least = argument.has_least() ? argument.least() : -kLargestValue;
  const double most = argument.has_most() ? argument.most() : kLargestValue;
  auto* box = new QDoubleSpinBox;
  box->setDecimals(whole ? 0 : 3);
  box->setRange(whole ? std::ceil(least) : least,
                whole ? std::floor(most) : most);
  box->setValue(value.number());
  box->setFixedWidth(80);
  if (!value.has_number()) value.set_number(box->value());
  QObject::connect(box, &QDoubleSpinBox::valueChanged, box,
                   [&value](double number) { value.set_number(number); });
  return box;
}

QWidget* FlagControl(v1::Value& value) {
  auto* box = new QCheckBox;
  box->setFocusPolicy(Qt::NoFocus);
  box->setChecked(value.flag());
  value.set_flag(box->isChecked());
  QObject::connect(box, &QCheckBox::toggled, box,
                   [&value](bool on) { value.set_flag(on); });
  return box;
}

QWidget* TextControl(v1::Value& value) {
  auto* input = new QLineEdit(Text(value.text()));
  value.set_text(input->text().toStdString());
  QObject::connect(
      input, &QLineEdit::textChanged, input,
      [&value](const QString& text) { value.set_text(text.toStdString()); });
  return input;
}

QWidget* ChoiceControl(const Titled& choices, v1::Value& value) {
  auto* box = new QComboBox;
  box->setFocusPolicy(Qt::NoFocus);
  box->setMaximumWidth(kLongestChoicePixels);
  for (const auto& [name, title] : choices) box->addItem(title, Text(name));
  box->setCurrentIndex(std::max(box->findData(Text(value.text())), 0));
  const auto keep = [box, &value] {
    value.set_text(box->currentData().toString().toStdString());
  };
  keep();
  QObject::connect(box, &QComboBox::currentIndexChanged, box, keep);
  return box;
}

}  // namespace

OrderRows::OrderRows(model::Editor& editor, tools::InputRouter& router)
    : editor_(editor), router_(router) {
  setObjectName("declared-orders");
  (new QVBoxLayout(this))->setContentsMargins({});
}

void OrderRows::Refresh(const std::set<std::string>& takers) {
  auto kinds = tools::DeclaredOrdersFor(editor_, takers);
  // The card grows upwards, so the player's own orders then keep their places.
  std::stable_partition(kinds.begin(), kinds.end(),
                        std::mem_fn(&v1::OrderKind::to_entities));
  std::string shape =
      fmt::format("{} {}", editor_.game.version(), editor_.outline.revision());
  for (const v1::OrderKind* kind : kinds) shape += ' ' + kind->name();
  if (std::exchange(shape_, shape) == shape) return;
  delete body_;
  if (std::exchange(drafts_version_, editor_.game.version()) !=
      editor_.game.version()) {
    drafts_.clear();
  }
  body_ = new QWidget;
  auto* column = new QVBoxLayout(body_);
  column->setContentsMargins({});
  column->setSpacing(3);
  QHBoxLayout* line = nullptr;
  for (size_t i = 0; i < kinds.size(); ++i) {
    if (i == 0 || !CanShareLine(*kinds[i - 1], *kinds[i]) ||
        line->count() == kMostOrdersInLine) {
      line = new QHBoxLayout;
      column->addLayout(line);
    }
    AddOrder(*line, *kinds[i]);
  }
  layout()->addWidget(body_);
  body_->show();
  empty_ = kinds.empty();
  setVisible(!empty_);
}

void OrderRows::AddOrder(QBoxLayout& line, const v1::OrderKind& kind) {
  const v1::Parameter* pivot = PivotOf(editor_, kind);
  if (pivot == nullptr) {
    line.addWidget(MakeButton(kind, nullptr, ""), 1);
  } else {
    line.addWidget(PlainLabel(Text(model::PlainWords(kind.name()))));
    for (const auto& [choice, title] : TitledChoices(editor_, *pivot)) {
      line.addWidget(MakeButton(kind, pivot, choice), 1);
    }
  }
  for (const v1::Parameter& argument : kind.arguments()) {
    if (&argument == pivot) continue;
    QWidget* control = MakeControl(kind, argument);
    QLabel* label = PlainLabel(Text(model::PlainWords(argument.name())));
    control->setObjectName(
        Text("order." + kind.name() + "." + argument.name()));
    control->setAccessibleName(label->text());
    for (QWidget* part : std::initializer_list<QWidget*>{label, control}) {
      part->setToolTip(AsToolTip(Text(argument.help())));
      line.addWidget(part);
    }
  }
}

QWidget* OrderRows::MakeButton(const v1::OrderKind& kind,
                               const v1::Parameter* pivot,
                               const std::string& choice) {
  std::string title =
      pivot != nullptr ? choice : model::PlainWords(kind.name());
  std::string tip = kind.help();
  if (pivot != nullptr && pivot->type() == v1::Parameter::TYPE_TEMPLATE) {
    title = tools::TitleOf(editor_, choice);
    tip += "\n" + tools::TemplateOf(editor_, choice).look().description();
  }
  auto* button = new QPushButton(AsMenuText(fontMetrics().elidedText(
      Text(title), Qt::ElideRight, kLongestChoicePixels)));
  button->setAccessibleName(
      Text("order." + kind.name() + (pivot != nullptr ? "." + choice : "")));
  button->setToolTip(AsToolTip(Text(tip).trimmed()));
  button->setFocusPolicy(Qt::NoFocus);
  button->setStyleSheet("QPushButton { padding: 5px 8px }");
  connect(button, &QPushButton::clicked, this,
          [this, name = kind.name(), choice,
           argument = pivot != nullptr ? pivot->name() : ""] {
            v1::Order::Custom order = drafts_[name];
            order.set_name(name);
            if (!argument.empty()) {
              (*order.mutable_arguments())[argument].set_text(choice);
            }
            // The card lies on the viewport, whose keys should work next.
            parentWidget()->parentWidget()->setFocus();
            router_.game().Take(std::move(order));
            router_.Refresh();
          });
  return button;
}

QWidget* OrderRows::MakeControl(const v1::OrderKind& kind,
                                const v1::Parameter& argument) {
  v1::Value& value = drafts_[kind.name()]
                         .mutable_arguments()
                         ->insert({argument.name(), argument.default_value()})
                         .first->second;
  switch (argument.type()) {
    case v1::Parameter::TYPE_FLAG:
      return FlagControl(value);
    case v1::Parameter::TYPE_TEXT:
      return TextControl(value);
    case v1::Parameter::TYPE_CHOICE:
    case v1::Parameter::TYPE_TEMPLATE:
      return ChoiceControl(TitledChoices(editor_, argument), value);
    default:
      return NumberControl(argument, value);
  }
}

}  // namespace retake::gui
