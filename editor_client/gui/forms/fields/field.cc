#include "editor_client/gui/forms/fields/field.h"

#include <QKeyEvent>
#include <QPlainTextEdit>
#include <QScopedValueRollback>
#include <utility>

#include "common/error_detail.h"
#include "editor_client/gui/forms/parts.h"
#include "editor_client/gui/shell/text.h"
#include "editor_client/gui/shell/theme.h"
#include "editor_client/model/forms/schema.h"

namespace retake::gui {
namespace {

QString RefusalInWords(const absl::Status& refusal, const std::string& name) {
  const v1::ErrorDetail detail = DetailOf(refusal);
  if (detail.has_collision()) {
    return Text(detail.collision().author()) +
           " has changed this meanwhile. Esc shows theirs; enter yours again "
           "to replace it.";
  }
  const std::string message = MessageOf(refusal);
  const size_t place = message.find(name + ": ");
  return Sentence(place == std::string::npos
                      ? message
                      : message.substr(place + name.size() + 2));
}

void SendValue(Form& form, const Binding& binding, const QJsonValue& value,
               model::LiveEdit& edit, const QPointer<QWidget>& field) {
  const model::OnEdited done =
      form.Expect([&form, binding, value, field](const auto& result) {
        if (result.ok()) {
          if (binding.accepted) binding.accepted(value);
          return;
        }
        form.refusals[binding.name] = {
            value, RefusalInWords(result.status(), binding.name)};
        if (field == nullptr) form.editor.remote.failed.Emit(result.status());
      });
  edit.Replace(binding.write(value));
  edit.Commit(done);
}

}  // namespace

Binding BindPath(Form& form, const std::string& path, const std::string& what) {
  const QStringList words = Text(path).split('.');
  std::string label = "Change " + Text(what).toLower().toStdString();
  if (words.size() > 2 && words[0] == "players") {
    label += " of " + model::PlayerName(form.scenario(), words[1].toUInt());
  } else if (words.size() > 2 && words[0].endsWith('s')) {
    const bool technology = words.size() > 4 && words[2] == "technologies";
    label += " of " + words[technology ? 3 : 1].toStdString();
  }
  return {.name = path,
          .label = label,
          .read = [&form, path] { return form.At(path); },
          .write = [path](const QJsonValue& value) -> model::Edits {
            return {model::SetEdit(path, JsonOf(value))};
          }};
}

Field::Field(Form& form, Binding binding)
    : form_(form),
      binding_(std::move(binding)),
      line_(new QHBoxLayout),
      trouble_(HintLabel()) {
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins({});
  column->setSpacing(2);
  line_->setSpacing(4);
  column->addLayout(line_);
  column->addWidget(trouble_);
  trouble_->setObjectName(Text(binding_.name) + " trouble");
  trouble_->setStyleSheet("color: " +
                          QColor(ink::kInvalid).lighter(120).name());
  trouble_->setForegroundRole(QPalette::WindowText);
  trouble_->hide();
  form.editor.interrupted.Subscribe(subscriptions_, [this] {
    if (edit_ != nullptr) Drop();
    Abandon();
  });
  form.editor.cut_off.Subscribe(subscriptions_, [this] {
    const QScopedValueRollback keeping(cut_off_, true);
    if (edit_ != nullptr) Submit();
  });
  form.editor.finishing.Subscribe(subscriptions_, [this](int* refused) {
    if (edit_ != nullptr) Submit();
    *refused += form_.refusals.contains(binding_.name) ? 1 : 0;
  });
}

void Field::SetLabel(QLabel& label) {
  control_->setAccessibleName(label.text());
}

void Field::ShowTrouble(const QString& why) {
  if (why != trouble_->text() && !why.isEmpty() && control_->hasFocus()) {
    ScrollTo(*trouble_);
  }
  trouble_->setText(why);
  trouble_->setVisible(!why.isEmpty());
}

void Field::SetControl(QWidget* control) {
  control_ = control;
  control->setObjectName(Text(binding_.name));
  control->installEventFilter(this);
  line_->addWidget(control, 1);
}

void Field::Begin() {
  if (edit_ != nullptr) return;
  edit_ = std::make_shared<model::LiveEdit>(form_.editor, binding_.label,
                                            binding_.scope);
}

void Field::Preview(const QJsonValue& value) {
  Begin();
  Show(value);
  edit_->Replace(binding_.write(value));
}

void Field::Commit(const QJsonValue& value) {
  if (!sent_ && value == binding_.read()) return Drop();
  if (cut_off_)
    return Refuse(value,
                  "The server went away. Enter this again once it is back.");
  const QString why = binding_.check ? binding_.check(value) : "";
  if (!why.isEmpty()) return Refuse(value, why);
  Begin();
  form_.refusals.erase(binding_.name);
  sent_ = true;
  Show(value);
  ShowTrouble({});
  const auto send = [&form = form_, binding = binding_, value,
                     edit = std::exchange(edit_, nullptr),
                     field = QPointer<QWidget>(this)] {
    SendValue(form, binding, value, *edit, field);
  };
  binding_.waits_its_turn ? form_.WhenSettled(send) : send();
}

void Field::Refuse(const QJsonValue& typed, const QString& why) {
  edit_.reset();
  form_.refusals[binding_.name] = {typed, why};
  ShowTrouble(why);
}

void Field::Drop() {
  edit_.reset();
  form_.refusals.erase(binding_.name);
  Abandon();
  sent_ = false;
  Refresh();
}

bool Field::eventFilter(QObject* watched, QEvent* event) {
  if (watched != control_) return false;
  if (event->type() == QEvent::KeyPress) {
    return TakeKey(*static_cast<QKeyEvent*>(event));
  }
  if (event->type() == QEvent::FocusOut && edit_ != nullptr) {
    // A menu or another window only borrows the focus.
    const Qt::FocusReason reason = static_cast<QFocusEvent*>(event)->reason();
    if (reason != Qt::PopupFocusReason && reason != Qt::MenuBarFocusReason &&
        reason != Qt::ActiveWindowFocusReason) {
      Submit();
    }
  }
  if (event->type() != QEvent::Wheel) return false;
  // The panel scrolls instead.
  event->ignore();
  return true;
}

void Field::Refresh() {
  std::string why_not = form_.why_locked();
  if (why_not.empty() && binding_.why_not) why_not = binding_.why_not();
  setToolTip(why_not.empty() ? "" : AsToolTip(Sentence(why_not)));
  if (locked_ == why_not.empty()) {
    locked_ = !locked_;
    if (locked_) {
      edit_.reset();
      Abandon();
      control_->clearFocus();
    }
    Lock(locked_);
  }
  if (edit_ != nullptr || (sent_ && !form_.settled())) return;
  sent_ = false;
  const auto refusal = form_.refusals.find(binding_.name);
  const bool refused = refusal != form_.refusals.end();
  const bool typed = control_->property("readOnly").isValid();
  Show(refused && typed ? refusal->second.typed : binding_.read());
  ShowTrouble(refused ? refusal->second.why : "");
}

bool Field::TakeKey(const QKeyEvent& key) {
  if (!Unsent()) return false;
  if (key.key() == Qt::Key_Escape) {
    Drop();
    return true;
  }
  const bool new_line = qobject_cast<QPlainTextEdit*>(control_) != nullptr &&
                        !key.modifiers().testFlag(Qt::ControlModifier);
  if (new_line || (key.key() != Qt::Key_Return && key.key() != Qt::Key_Enter)) {
    return false;
  }
  Submit();
  return true;
}

bool Field::Unsent() const {
  return edit_ != nullptr || form_.refusals.contains(binding_.name);
}

}  // namespace retake::gui
