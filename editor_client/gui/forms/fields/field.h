#ifndef EDITOR_CLIENT_GUI_FORMS_FIELDS_FIELD_H_
#define EDITOR_CLIENT_GUI_FORMS_FIELDS_FIELD_H_

#include <QBoxLayout>
#include <QLabel>
#include <memory>
#include <string>

#include "editor_client/gui/forms/form.h"

namespace retake::gui {

// Where a field's value comes from and goes to.
struct Binding {
  // The control's object name.
  std::string name;
  // For the undo history.
  std::string label;
  // Null: absent. Undefined: several objects differ.
  std::function<QJsonValue()> read;
  std::function<model::Edits(const QJsonValue&)> write;
  // Any further reason for which it is read-only.
  std::function<std::string()> why_not = {};
  // Any reason to refuse a value without asking the server.
  std::function<QString(const QJsonValue&)> check = {};
  std::function<void(const QJsonValue&)> accepted = {};
  v1::Scope scope = v1::SCOPE_SCENARIO;
  // Whether `write` reads other values, which earlier edits may be changing.
  bool waits_its_turn = false;
};

// A value of the scenario. `what` is its name in a sentence.
Binding BindPath(Form& form, const std::string& path, const std::string& what);

// One value of a form. It follows the scenario unless the designer is changing
// it, and keeps what was refused.
class Field : public QWidget {
 public:
  // Makes a field, and has it show its value.
  template <typename Kind, typename... Args>
  static Kind* Make(Form& form, Binding binding, Args&&... args) {
    auto* made =
        new Kind(form, std::move(binding), std::forward<Args>(args)...);
    Field* field = made;
    form.Watch(field, [field] { field->Refresh(); });
    return made;
  }

  // Tells it which label stands beside it.
  virtual void SetLabel(QLabel& label);

 protected:
  Field(Form& form, Binding binding);

  virtual void Show(const QJsonValue& value) = 0;
  virtual void Lock(bool locked) { control_->setEnabled(!locked); }
  // Commits what has been typed, if it is a field that takes typing.
  virtual void Submit() {}
  virtual void ShowTrouble(const QString& why);
  // Ends any gesture.
  virtual void Abandon() {}

  // The control has the focus, and the binding's name.
  void SetControl(QWidget* control);
  QHBoxLayout& line() { return *line_; }
  bool locked() const { return locked_; }

  // The edit will be based on the revision that is on screen now.
  void Begin();
  // Shows a value to everyone, without committing it yet.
  void Preview(const QJsonValue& value);
  void Commit(const QJsonValue& value);
  void Refuse(const QJsonValue& typed, const QString& why);
  // Goes back to the scenario's value.
  void Drop();

  bool eventFilter(QObject* watched, QEvent* event) override;

  Form& form_;
  const Binding binding_;

 private:
  void Refresh();
  bool TakeKey(const QKeyEvent& key);
  bool Unsent() const;

  QWidget* control_ = nullptr;
  QHBoxLayout* line_;
  QLabel* trouble_;
  // Set while the designer is changing the value.
  std::shared_ptr<model::LiveEdit> edit_;
  // Whether it shows a value that the server has yet to show.
  bool sent_ = false;
  bool locked_ = false;
  // While set, what is committed is only kept.
  bool cut_off_ = false;
  model::Subscriptions subscriptions_;
};

}  // namespace retake::gui

#endif  // EDITOR_CLIENT_GUI_FORMS_FIELDS_FIELD_H_
