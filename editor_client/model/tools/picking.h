#ifndef EDITOR_CLIENT_MODEL_TOOLS_PICKING_H_
#define EDITOR_CLIENT_MODEL_TOOLS_PICKING_H_

#include <glm/vec2.hpp>
#include <optional>

#include "editor_client/model/tools/objects.h"

// Finding objects by where they are on screen.
namespace retake::tools {

// The one whose body covers `pixel`, or nearly. Units come first, being small,
// and decoration last.
std::optional<Object> PickAmong(const Editor& editor, const Objects& objects,
                                glm::vec2 pixel);
std::optional<Object> Pick(const Editor& editor, glm::vec2 pixel);

// Those that stand between two corners on screen.
Objects InBox(const Editor& editor, Objects objects, glm::vec2 from,
              glm::vec2 to);
Objects InBox(const Editor& editor, glm::vec2 from, glm::vec2 to);

}  // namespace retake::tools

#endif  // EDITOR_CLIENT_MODEL_TOOLS_PICKING_H_
