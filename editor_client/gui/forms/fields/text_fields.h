#ifndef EDITOR_CLIENT_GUI_FORMS_FIELDS_TEXT_FIELDS_H_
#define EDITOR_CLIENT_GUI_FORMS_FIELDS_TEXT_FIELDS_H_

#include <QAbstractButton>
#include <QLineEdit>
#include <QPlainTextEdit>

#include "editor_client/gui/forms/fields/field.h"

namespace retake::gui {

// One line of text.
class TextField : public Field {
 public:
  // `empty` says what no text means.
  TextField(Form& form, Binding binding, QString empty = {});

 protected:
  void Show(const QJsonValue& value) override;
  void Lock(bool locked) override;
  void Submit() override { Commit(input_->text()); }

  QLineEdit* const input_;

 private:
  QString empty_;
};

// Several lines, which Ctrl+Enter commits. It grows with its text. Text that it
// drops can be had back with its own undo.
class AreaField : public Field {
 public:
  AreaField(Form& form, Binding binding,
            QPlainTextEdit* input = new QPlainTextEdit, int least_lines = 2);

 protected:
  void Show(const QJsonValue& value) override;
  void Lock(bool locked) override;
  void Submit() override { Commit(input_->toPlainText()); }

 private:
  bool eventFilter(QObject* watched, QEvent* event) override;
  void Fit();

  QPlainTextEdit* input_;
  int least_lines_;
  // The text as of the last change, by whomever.
  QString text_;
  bool showing_ = false;
};

// A hexadecimal code, and a swatch that opens a picker.
class ColourField : public TextField {
 public:
  ColourField(Form& form, Binding binding);

 private:
  void Show(const QJsonValue& value) override;
  void Lock(bool locked) override;
  void Submit() override;
  void Abandon() override;
  void Pick();

  QAbstractButton* swatch_;
  QPointer<QWidget> picker_;
};

}  // namespace retake::gui

#endif  // EDITOR_CLIENT_GUI_FORMS_FIELDS_TEXT_FIELDS_H_
