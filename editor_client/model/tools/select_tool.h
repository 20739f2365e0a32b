#ifndef EDITOR_CLIENT_MODEL_TOOLS_SELECT_TOOL_H_
#define EDITOR_CLIENT_MODEL_TOOLS_SELECT_TOOL_H_

#include <optional>
#include <string>

#include "editor_client/model/tools/ghosts.h"
#include "editor_client/model/tools/selection_drag.h"

namespace retake::tools {

// Selects, moves and turns objects and ghosts.
class SelectTool final : public Tool {
 public:
  explicit SelectTool(Editor& editor);

  void Press(const Pointer& pointer) override;
  void Drag(const Pointer& pointer) override;
  void Release(const Pointer& pointer) override;
  void Cancel() override;
  Marks Draw(const std::optional<Pointer>& pointer) override;
  std::string Hint() const override;

 private:
  void BeginDrag();
  std::optional<Gizmo> CurrentGizmo();

  Editor& editor_;
  Ghosts ghosts_;
  // Of the selection. Working it out takes a while if that is large.
  std::optional<glm::vec2> centre_;

  Pointer pressed_;
  Handle handle_ = Handle::kBody;
  std::optional<Object> picked_;
  bool picked_ghost_ = false;
  std::optional<glm::vec2> box_end_;
  std::optional<SelectionDrag> drag_;
  model::Subscriptions subscriptions_;
};

}  // namespace retake::tools

#endif  // EDITOR_CLIENT_MODEL_TOOLS_SELECT_TOOL_H_
