#ifndef EDITOR_CLIENT_MODEL_TOOLS_OBJECTS_H_
#define EDITOR_CLIENT_MODEL_TOOLS_OBJECTS_H_

#include <cstdint>
#include <glm/vec2.hpp>
#include <optional>
#include <string>
#include <vector>

#include "editor_client/model/tools/tool.h"

namespace retake::tools {

// An entity or nonentity, as the tools see it.
struct Object {
  EntityId id = 0;
  std::string template_name = {};
  uint32_t player = 0;
  glm::vec2 at = {0, 0};
  float degrees = 0;
  // Whether it is unfinished or damaged.
  bool needs_work = false;
};
using Objects = std::vector<Object>;

// An empty one if the scenario has none of that name.
const v1::Template& TemplateOf(const Editor& editor, const std::string& name);
// The name shown to people.
std::string TitleOf(const v1::Look& look, const std::string& name);
std::string TitleOf(const Editor& editor, const std::string& template_name);
// Of the circle round its footprint.
float ReachOf(const v1::Template& kind);

bool IsDecoration(const Editor& editor, const Object& object);

// As it is on screen.
std::optional<Object> InWorld(const Editor& editor, EntityId id);
// As the scenario has it.
Object AtStart(const v1::OutlineObject& authored);
// Those whose centres lie between two corners.
Objects ObjectsWithin(const Editor& editor, glm::vec2 least, glm::vec2 most);
Objects Selected(const Editor& editor);

std::vector<EntityId> IdsOf(const Objects& objects);

// The corners of the box round some objects' centres.
struct Bounds {
  glm::vec2 centre() const { return (least + most) / 2.0F; }

  glm::vec2 least;
  glm::vec2 most;
};
// There must be an object.
Bounds BoundsOf(const Objects& objects);

}  // namespace retake::tools

#endif  // EDITOR_CLIENT_MODEL_TOOLS_OBJECTS_H_
