#ifndef EDITOR_CLIENT_MODEL_TOOLS_SELECTION_DRAG_H_
#define EDITOR_CLIENT_MODEL_TOOLS_SELECTION_DRAG_H_

#include <string>

#include "editor_client/model/editing.h"
#include "editor_client/model/tools/gizmo.h"
#include "editor_client/model/tools/objects.h"

namespace retake::tools {

// Moves or turns the selection. Destroying it before Commit puts all back.
class SelectionDrag {
 public:
  // `objects` is the selection, and not empty. `anchor` lands on the grid.
  SelectionDrag(Editor& editor, Objects objects, Handle handle,
                glm::vec2 anchor, const Pointer& pressed);

  void To(const Pointer& pointer);
  void Commit(model::OnEdited done) { edit_.Commit(std::move(done)); }

  // The selection, where the drag has it.
  Objects Moved() const;
  void Draw(Marks& marks) const;

 private:
  Object Moved(Object object) const;

  Editor& editor_;
  Objects objects_;
  Handle handle_;
  v1::Scope scope_;
  // Those that get an edit. The others follow their parents.
  Objects leaders_;
  // Round all that moves.
  Bounds bounds_;
  glm::vec2 pivot_;
  glm::vec2 anchor_;
  glm::vec2 grip_;
  glm::vec2 move_ = {0, 0};
  float turn_ = 0;
  model::LiveEdit edit_;
};

}  // namespace retake::tools

#endif  // EDITOR_CLIENT_MODEL_TOOLS_SELECTION_DRAG_H_
