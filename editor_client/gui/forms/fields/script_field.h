#ifndef EDITOR_CLIENT_GUI_FORMS_FIELDS_SCRIPT_FIELD_H_
#define EDITOR_CLIENT_GUI_FORMS_FIELDS_SCRIPT_FIELD_H_

#include "editor_client/gui/forms/fields/text_fields.h"

namespace retake::gui {

// JavaScript. It marks the line of a refusal, or of the fault that has stopped
// the test.
class ScriptField : public AreaField {
 public:
  ScriptField(Form& form, Binding binding);

 private:
  class CodeView;

  ScriptField(Form& form, Binding binding, CodeView* view);
  void ShowTrouble(const QString& why) override;
  QString FaultInPlay() const;

  CodeView* view_;
};

}  // namespace retake::gui

#endif  // EDITOR_CLIENT_GUI_FORMS_FIELDS_SCRIPT_FIELD_H_
