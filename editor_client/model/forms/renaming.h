#ifndef EDITOR_CLIENT_MODEL_FORMS_RENAMING_H_
#define EDITOR_CLIENT_MODEL_FORMS_RENAMING_H_

#include <string>

#include "editor_client/model/editing.h"

namespace retake::model {

// Gives an entry of the map at `map_path` another key, and makes all fields
// that name it follow. Scripts are left as they are.
Edits RenamingEdits(const Outline& outline, const std::string& map_path,
                    v1::Referent referent, const std::string& from,
                    const std::string& to);

// The same for the track whose name is at `name_path`.
Edits TrackRenamingEdits(const v1::Scenario& scenario,
                         const std::string& name_path, const std::string& to);

}  // namespace retake::model

#endif  // EDITOR_CLIENT_MODEL_FORMS_RENAMING_H_
