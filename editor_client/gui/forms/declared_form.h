#ifndef EDITOR_CLIENT_GUI_FORMS_DECLARED_FORM_H_
#define EDITOR_CLIENT_GUI_FORMS_DECLARED_FORM_H_

#include <string>

#include "editor_client/gui/forms/fields/field.h"
#include "editor_client/gui/forms/parts.h"

// Forms that follow from the properties which the game declares.
namespace retake::gui {

// A row for one property, with its help. `binding` reads null while it is not
// set, and writes null to remove it.
void AddProperty(Form& form, Rows& rows, const v1::Parameter& parameter,
                 Binding binding);

// A row for a property that the game no longer declares, which removes it.
void AddStrayProperty(Form& form, Rows& rows, const std::string& name,
                      const Binding& binding);

// Rows for the properties of the player or template at `path`, or of the
// scenario if that is empty.
void AddPropertiesAt(Form& form, Rows& rows, v1::Property::Holder holder,
                     const std::string& path);

}  // namespace retake::gui

#endif  // EDITOR_CLIENT_GUI_FORMS_DECLARED_FORM_H_
