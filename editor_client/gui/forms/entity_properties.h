#ifndef EDITOR_CLIENT_GUI_FORMS_ENTITY_PROPERTIES_H_
#define EDITOR_CLIENT_GUI_FORMS_ENTITY_PROPERTIES_H_

#include <memory>
#include <string>

#include "editor_client/gui/forms/parts.h"
#include "editor_client/model/forms/inspection.h"

namespace retake::gui {

// The inspector's rows for the declared properties that all of `objects` have.
// `subject` names them in the undo history.
void AddEntityProperties(
    Form& form, Rows& rows,
    const std::shared_ptr<const model::Inspection>& objects,
    const std::string& subject);

}  // namespace retake::gui

#endif  // EDITOR_CLIENT_GUI_FORMS_ENTITY_PROPERTIES_H_
