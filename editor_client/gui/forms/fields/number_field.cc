#include "editor_client/gui/forms/fields/number_field.h"

#include <QMouseEvent>
#include <algorithm>
#include <cmath>
#include <utility>

#include "editor_client/gui/shell/text.h"
#include "editor_client/model/forms/summaries.h"

namespace retake::gui {
namespace {

constexpr int kSliderSteps = 1000;
constexpr double kPixelsPerStep = 3;
constexpr double kHandlePixels = 14;

QString NumberText(double number) { return QString::number(number, 'g', 12); }

}  // namespace

NumberField::NumberField(Form& form, Binding binding, NumberStyle style)
    : TextField(form, std::move(binding), style.empty),
      style_(std::move(style)),
      unit_(PlainLabel()) {
  auto* inside = new QHBoxLayout(input_);
  inside->setContentsMargins(0, 0, 5, 0);
  inside->addWidget(unit_, 0, Qt::AlignRight);
  unit_->setForegroundRole(QPalette::PlaceholderText);
  input_->setMinimumWidth(40);
  DragBy(*unit_);
  if (!style_.slider) return;
  slider_ = new QSlider(Qt::Horizontal);
  slider_->setObjectName(input_->objectName() + " slider");
  slider_->setRange(0, kSliderSteps);
  slider_->setFocusPolicy(Qt::NoFocus);
  slider_->installEventFilter(this);
  input_->setMaximumWidth(72);
  line().insertWidget(0, slider_, 3);
}

void NumberField::SetLabel(QLabel& label) {
  TextField::SetLabel(label);
  DragBy(label);
}

void NumberField::Show(const QJsonValue& value) {
  const double number = value.toDouble();
  QString unit = style_.unit;
  if (unit == "ticks" && value.isDouble()) {
    unit += " = " + Text(model::ClockTimeOf(form_.editor, number));
  }
  unit_->setText(unit);
  input_->setTextMargins(0, 0, unit_->sizeHint().width() + 4, 0);
  if (!value.isDouble()) return TextField::Show(value);
  TextField::Show(number == 0 && style_.zero_is_empty ? ""
                                                      : NumberText(number));
  if (!style_.slider) return;
  const auto [least, most, whole] = *style_.slider;
  slider_->setValue(std::clamp((number - least) / (most - least), 0.0, 1.0) *
                    kSliderSteps);
}

void NumberField::Lock(bool locked) {
  TextField::Lock(locked);
  if (slider_ != nullptr) slider_->setEnabled(!locked);
}

void NumberField::Submit() {
  const QString typed = input_->text().trimmed();
  if (typed.isEmpty() && !style_.empty.isEmpty()) {
    return Commit(style_.zero_is_empty ? QJsonValue(0) : QJsonValue());
  }
  if (typed.isEmpty() && binding_.read().isUndefined()) return Drop();
  const std::optional<double> number = Parse(typed);
  const auto [least, most, whole] = style_.bounds;
  if (number && *number >= least && *number <= most &&
      (!whole || *number == std::round(*number))) {
    return Commit(*number);
  }
  Refuse(typed,
         QString("Type a %1number from %2 to %3.")
             .arg(whole ? "whole " : "", NumberText(least), NumberText(most)));
}

bool NumberField::eventFilter(QObject* watched, QEvent* event) {
  const QEvent::Type type = event->type();
  if (watched == input_ && type == QEvent::KeyPress && !locked()) {
    const int key = static_cast<QKeyEvent*>(event)->key();
    if (key == Qt::Key_Up || key == Qt::Key_Down) {
      Preview(Within(Typed() + (key == Qt::Key_Up ? Step() : -Step())));
      return true;
    }
  }
  if (watched == input_) return TextField::eventFilter(watched, event);
  if (type == QEvent::Wheel) {
    event->ignore();
    return true;
  }
  if (type < QEvent::MouseButtonPress || type > QEvent::MouseMove) return false;
  Follow(*static_cast<QWidget*>(watched), *static_cast<QMouseEvent*>(event));
  event->accept();
  return true;
}

void NumberField::DragBy(QWidget& grip) {
  grip.setCursor(Qt::SizeHorCursor);
  grip.installEventFilter(this);
}

void NumberField::Follow(const QWidget& grip, const QMouseEvent& mouse) {
  const double x = mouse.position().x();
  if (mouse.type() == QEvent::MouseButtonRelease) {
    if (std::exchange(drag_, std::nullopt).value_or(Drag{}).moved) Submit();
    return;
  }
  if (mouse.button() == Qt::LeftButton && !locked()) {
    input_->setFocus();
    drag_ = Drag{x, Typed()};
  }
  if (!drag_) return;
  if (&grip == slider_ && style_.slider) {
    const auto [least, most, whole] = *style_.slider;
    const double share = std::clamp(
        (x - kHandlePixels / 2) / (grip.width() - kHandlePixels), 0.0, 1.0);
    const double scale = whole ? 1 : 10;
    drag_->moved = true;
    Preview(Within(std::round(std::lerp(least, most, share) * scale) / scale));
    return;
  }
  const double steps = std::trunc((x - drag_->from_x) / kPixelsPerStep);
  // Dragging values that differ would make them all alike.
  if ((steps == 0 && !drag_->moved) || binding_.read().isUndefined()) return;
  drag_->moved = true;
  Preview(Within(drag_->from_value + steps * Step()));
}

std::optional<double> NumberField::Parse(const QString& text) const {
  bool valid = false;
  const double number = text.toDouble(&valid);
  if (valid && std::isfinite(number)) return number;
  if (style_.unit != "ticks") return std::nullopt;
  const absl::StatusOr<Tick> tick =
      ParseTime(text.toStdString(), form_.editor.session.status().tick_ms());
  if (!tick.ok()) return std::nullopt;
  return *tick;
}

double NumberField::Typed() const {
  const QString text = input_->text().trimmed();
  return text.isEmpty() ? style_.when_empty : Parse(text).value_or(0);
}

double NumberField::Step() const {
  const bool fine = style_.unit.endsWith('s') || style_.unit.isEmpty() ||
                    style_.slider.has_value();
  return !style_.bounds.whole && fine && style_.unit != "°" ? 0.1 : 1;
}

double NumberField::Within(double value) const {
  return std::clamp(NumberText(value).toDouble(), style_.bounds.least,
                    style_.bounds.most);
}

}  // namespace retake::gui
