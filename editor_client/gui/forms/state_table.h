#ifndef EDITOR_CLIENT_GUI_FORMS_STATE_TABLE_H_
#define EDITOR_CLIENT_GUI_FORMS_STATE_TABLE_H_

#include "editor_client/gui/forms/form.h"

namespace retake::gui {

// The named fields of one entity, in the state at the playhead.
QWidget* MakeStateTable(Form& form, EntityId id);

}  // namespace retake::gui

#endif  // EDITOR_CLIENT_GUI_FORMS_STATE_TABLE_H_
