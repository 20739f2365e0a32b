#ifndef EDITOR_CLIENT_GUI_FORMS_FIELDS_CHOICE_FIELDS_H_
#define EDITOR_CLIENT_GUI_FORMS_FIELDS_CHOICE_FIELDS_H_

#include <QCheckBox>
#include <QComboBox>
#include <QGridLayout>
#include <QJsonArray>
#include <optional>
#include <vector>

#include "editor_client/gui/forms/fields/field.h"
#include "editor_client/model/forms/schema.h"

namespace retake::gui {

using Choices = std::function<std::vector<model::Choice>()>;

// One of some choices. A value that is not among them shows as missing. Keys
// pass over others on their way, so what they choose commits as typing does.
class ChoiceField : public Field {
 public:
  ChoiceField(Form& form, Binding binding, Choices choices);

 private:
  void Show(const QJsonValue& value) override;
  void Submit() override;
  void Abandon() override { box_->hidePopup(); }
  bool eventFilter(QObject* watched, QEvent* event) override;

  QComboBox* box_;
  Choices choices_;
  std::vector<model::Choice> listed_;
  bool in_key_ = false;
};

class CheckField : public Field {
 public:
  CheckField(Form& form, Binding binding, const QString& text);

 private:
  void Show(const QJsonValue& value) override {
    box_->setChecked(value.toBool());
  }

  QCheckBox* box_;
};

// A list of names, numbers or objects, as chips that a click removes.
class ChipsField : public Field {
 public:
  ChipsField(Form& form, Binding binding, const model::SchemaField& schema);

 private:
  void Show(const QJsonValue& value) override;
  QWidget* MakeAdder();
  QString TextOf(const QJsonValue& value) const;
  std::vector<model::Choice> Offered() const;
  void Add(const QJsonArray& values);

  const model::SchemaField& schema_;
  QGridLayout* grid_;
  QWidget* adder_;
  QJsonArray values_;
  std::optional<QStringList> texts_;
  std::vector<QWidget*> chips_;
};

}  // namespace retake::gui

#endif  // EDITOR_CLIENT_GUI_FORMS_FIELDS_CHOICE_FIELDS_H_
