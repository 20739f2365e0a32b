#ifndef EDITOR_CLIENT_MODEL_TOOLS_OBJECT_EDITS_H_
#define EDITOR_CLIENT_MODEL_TOOLS_OBJECT_EDITS_H_

#include <string>
#include <string_view>

#include "editor_client/model/editing.h"
#include "editor_client/model/tools/objects.h"

// The edits that the tools make to objects.
namespace retake::tools {

// Ghosts belong to the scenario, and what a test has spawned to now.
v1::Scope ScopeOfSelection(const Editor& editor);

// Such as "move Archer" or "move 3 objects".
std::string LabelFor(const Editor& editor, std::string_view verb,
                     const Objects& objects);

// The descendants of `objects` that are not among them, where they start.
Objects OtherDescendants(const Editor& editor, const Objects& objects);
// Leaves out those that would go along with another.
Objects Topmost(const Editor& editor, Objects objects);

// Shortens a move so that all within `bounds` stays on the map.
glm::vec2 KeptOnMap(const Editor& editor, const Bounds& bounds, glm::vec2 move);

// A new object, for `owner` if such objects have owners.
Object NewObject(const Editor& editor, const std::string& template_name,
                 uint32_t owner, glm::vec2 at, float degrees);
// Sets its template, owner, place and facing.
void Describe(const Object& object, v1::Entity& entity);
v1::Edit AddEdit(const Object& object, std::string uuid = RandomUuid());

void DeleteSelection(Editor& editor, std::string_view verb = "delete");

}  // namespace retake::tools

#endif  // EDITOR_CLIENT_MODEL_TOOLS_OBJECT_EDITS_H_
