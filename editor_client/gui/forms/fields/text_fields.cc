#include "editor_client/gui/forms/fields/text_fields.h"

#include <QColorDialog>
#include <QJsonObject>
#include <QToolButton>
#include <algorithm>
#include <utility>

#include "editor_client/gui/forms/parts.h"

namespace retake::gui {
namespace {

constexpr int kMostAreaLines = 24;
// More characters than those lines can hold.
constexpr int kMostMeasured = 5000;

QJsonValue ColourValue(const QColor& colour) {
  QJsonObject value;
  for (const auto& [key, level] : {std::pair("r", colour.red()),
                                   {"g", colour.green()},
                                   {"b", colour.blue()}}) {
    if (level != 0) value[key] = level;
  }
  return value;
}

// A locked field leaves the keys to the game.
template <typename Input>
void LockInput(Input& input, bool locked) {
  input.setReadOnly(locked);
  input.setFocusPolicy(locked ? Qt::NoFocus : Qt::StrongFocus);
}

}  // namespace

TextField::TextField(Form& form, Binding binding, QString empty)
    : Field(form, std::move(binding)),
      input_(new QLineEdit),
      empty_(std::move(empty)) {
  SetControl(input_);
  connect(input_, &QLineEdit::textEdited, this, [this] { Begin(); });
}

void TextField::Show(const QJsonValue& value) {
  input_->setPlaceholderText(value.isUndefined() ? "mixed" : empty_);
  if (input_->text() == value.toString()) return;
  input_->setText(value.toString());
  if (!input_->hasFocus()) input_->setCursorPosition(0);
}

void TextField::Lock(bool locked) { LockInput(*input_, locked); }

AreaField::AreaField(Form& form, Binding binding, QPlainTextEdit* input,
                     int least_lines)
    : Field(form, std::move(binding)),
      input_(input),
      least_lines_(least_lines) {
  SetControl(input);
  input->setTabChangesFocus(true);
  input->setFocusPolicy(Qt::StrongFocus);
  input->viewport()->installEventFilter(this);
  Fit();
  // Highlighting counts as a change of text too.
  connect(input, &QPlainTextEdit::textChanged, this, [this] {
    if (std::exchange(text_, input_->toPlainText()) == text_) return;
    if (!showing_) Begin();
    Fit();
  });
}

void AreaField::Show(const QJsonValue& value) {
  if (text_ == value.toString()) return;
  showing_ = true;
  if (text_.isEmpty()) {
    input_->setPlainText(value.toString());
  } else {
    const int position = input_->textCursor().position();
    QTextCursor cursor(input_->document());
    cursor.select(QTextCursor::Document);
    cursor.insertText(value.toString());
    cursor.setPosition(std::min(position, cursor.position()));
    input_->setTextCursor(cursor);
  }
  showing_ = false;
}

bool AreaField::eventFilter(QObject* watched, QEvent* event) {
  if (event->type() == QEvent::Resize) Fit();
  return Field::eventFilter(watched, event);
}

void AreaField::Fit() {
  const QFontMetrics font = input_->fontMetrics();
  const int width = std::max(input_->viewport()->width() - 8, 100);
  const int needed = font.boundingRect(0, 0, width, 0, Qt::TextWordWrap,
                                       text_.left(kMostMeasured) + " ")
                         .height();
  input_->setFixedHeight(std::clamp(needed, least_lines_ * font.lineSpacing(),
                                    kMostAreaLines * font.lineSpacing()) +
                         16);
}

void AreaField::Lock(bool locked) { LockInput(*input_, locked); }

ColourField::ColourField(Form& form, Binding binding)
    : TextField(form, std::move(binding), "not set"), swatch_(new QToolButton) {
  line().insertWidget(0, swatch_);
  swatch_->setAccessibleName("Pick a colour");
  swatch_->setIconSize({32, 14});
  connect(swatch_, &QAbstractButton::clicked, this, [this] { Pick(); });
}

void ColourField::Show(const QJsonValue& value) {
  if (!value.isObject()) return TextField::Show(value);
  const QColor colour(value["r"].toInt(), value["g"].toInt(),
                      value["b"].toInt());
  swatch_->setIcon(Swatch(colour.rgb(), swatch_->iconSize()));
  TextField::Show(colour.name());
}

void ColourField::Lock(bool locked) {
  TextField::Lock(locked);
  swatch_->setEnabled(!locked);
}

void ColourField::Submit() {
  if (picker_ != nullptr) return;
  const QString typed = input_->text().trimmed();
  QColor colour = QColor::fromString(typed);
  if (!colour.isValid()) colour = QColor::fromString("#" + typed);
  if (colour.isValid()) return Commit(ColourValue(colour));
  Refuse(typed, "Type a colour such as #2f6fe4 or orange.");
}

void ColourField::Abandon() {
  if (picker_ == nullptr) return;
  picker_->disconnect(this);
  picker_->hide();
  std::exchange(picker_, nullptr)->deleteLater();
}

void ColourField::Pick() {
  auto* picker = new QColorDialog(QColor::fromString(input_->text()), this);
  picker_ = picker;
  picker->setOption(QColorDialog::DontUseNativeDialog);
  connect(picker, &QColorDialog::currentColorChanged, this,
          [this](const QColor& colour) { Preview(ColourValue(colour)); });
  connect(picker, &QDialog::rejected, this, [this] { Drop(); });
  connect(picker, &QDialog::accepted, this, [this, picker] {
    Abandon();
    Commit(ColourValue(picker->currentColor()));
  });
  picker->open();
}

}  // namespace retake::gui
