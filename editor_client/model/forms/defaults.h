#ifndef EDITOR_CLIENT_MODEL_FORMS_DEFAULTS_H_
#define EDITOR_CLIENT_MODEL_FORMS_DEFAULTS_H_

#include <optional>
#include <string>
#include <vector>

#include "editor_client/model/editor.h"
#include "editor_client/model/forms/schema.h"

namespace retake::model {

// JSON for one new value of a field of message type, which the server will
// take. Places are at the centre of the view, and filters pick the played
// player's units. Fails if the value would have to name something of which
// there is none.
absl::StatusOr<std::string> DefaultFor(const Editor& editor,
                                       const SchemaField& field);

// JSON for `next` that keeps what the message at `path` holds in `present`,
// another member of the same oneof. A condition goes inside a group or a "not".
std::optional<std::string> CarriedOver(const v1::Scenario& scenario,
                                       const std::string& path,
                                       const std::string& present,
                                       const SchemaField& next);

// The view as a key of a cinematic, with its place to the centimetre.
v1::Cinematic::Key KeyFromView(const Editor& editor, double time);

// Of the selected objects that the scenario holds.
std::vector<std::string> SelectedUuids(const Editor& editor);

}  // namespace retake::model

#endif  // EDITOR_CLIENT_MODEL_FORMS_DEFAULTS_H_
