#ifndef EDITOR_CLIENT_MODEL_FORMS_SUMMARIES_H_
#define EDITOR_CLIENT_MODEL_FORMS_SUMMARIES_H_

#include <string>
#include <string_view>

#include "common/units.h"
#include "editor_client/model/editor.h"
#include "editor_client/model/forms/schema.h"

namespace retake::model {

// One line in plain words for the value at `path`, which is of `type`.
std::string SummaryAt(const Editor& editor, const SchemaType& type,
                      std::string_view path);

// Its name or, without one, its template and the start of its id.
std::string ObjectName(const v1::OutlineObject& object);
std::string ObjectName(const Outline& outline, std::string_view uuid);

std::string ClockTimeOf(const Editor& editor, Tick tick);

}  // namespace retake::model

#endif  // EDITOR_CLIENT_MODEL_FORMS_SUMMARIES_H_
