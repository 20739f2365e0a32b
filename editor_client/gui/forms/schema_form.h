#ifndef EDITOR_CLIENT_GUI_FORMS_SCHEMA_FORM_H_
#define EDITOR_CLIENT_GUI_FORMS_SCHEMA_FORM_H_

#include <set>
#include <string>

#include "editor_client/gui/forms/fields/number_field.h"
#include "editor_client/gui/forms/parts.h"
#include "editor_client/model/forms/schema.h"

// Forms that follow from the scenario's schema and its field options.
namespace retake::gui {

// Rows for the fields of the message at `path`, apart from those in `skipped`.
void AddMessage(Form& form, Rows& rows, const std::string& path,
                const model::SchemaType& type,
                const std::set<std::string>& skipped = {});
// Rows for the field at `path`.
void AddField(Form& form, Rows& rows, const std::string& path);

// One number, with `unit` in place of its own if that is given.
NumberField* MakeNumber(Form& form, const std::string& path,
                        const model::SchemaField& field,
                        const QString& unit = {},
                        std::optional<model::Bounds> slider = {});

}  // namespace retake::gui

#endif  // EDITOR_CLIENT_GUI_FORMS_SCHEMA_FORM_H_
