#ifndef EDITOR_CLIENT_MODEL_TOOLS_GIZMO_H_
#define EDITOR_CLIENT_MODEL_TOOLS_GIZMO_H_

#include <glm/vec2.hpp>

#include "editor_client/model/tools/tool.h"

namespace retake::tools {

// The part of the selection that a drag holds.
enum class Handle { kBody, kEastArrow, kNorthArrow, kRing };

// Two arrows and a ring on the ground, of one size on screen at any zoom.
class Gizmo {
 public:
  Gizmo(const Editor& editor, glm::vec2 centre);

  // kBody if it is none of the gizmo's.
  Handle HandleAt(glm::vec2 pixel) const;
  void Draw(Handle lit, Marks& marks) const;

 private:
  bool Touches(glm::vec2 pixel, glm::vec2 from, glm::vec2 to) const;

  const Editor& editor_;
  glm::vec2 centre_;
  float radius_;
};

}  // namespace retake::tools

#endif  // EDITOR_CLIENT_MODEL_TOOLS_GIZMO_H_
