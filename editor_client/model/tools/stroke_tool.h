#ifndef EDITOR_CLIENT_MODEL_TOOLS_STROKE_TOOL_H_
#define EDITOR_CLIENT_MODEL_TOOLS_STROKE_TOOL_H_

#include <optional>
#include <string>

#include "editor_client/model/editing.h"
#include "editor_client/model/tools/tool.h"
#include "editor_client/model/tools/tool_options.h"

namespace retake::tools {

// A round brush. It dabs at even steps along a drag, however fast that is, and
// the stroke makes one undo step.
class StrokeTool : public Tool {
 public:
  StrokeTool(Editor& editor, const ToolOptions& options)
      : editor_(editor), options_(options) {}

  void Press(const Pointer& pointer) final;
  void Drag(const Pointer& pointer) final;
  void Release(const Pointer& pointer) final;
  void Cancel() final { edit_.reset(); }
  Marks Draw(const std::optional<Pointer>& pointer) final;

 protected:
  // Gives the stroke's label.
  virtual std::string Begin(glm::vec2 place, const Pointer& pointer) = 0;
  virtual model::Edits Dab(glm::vec2 place) = 0;
  // Once more where the stroke is.
  void DabAgain();

  const Editor& editor() const { return editor_; }
  const ToolOptions& options() const { return options_; }

 private:
  Editor& editor_;
  const ToolOptions& options_;
  glm::vec2 last_ = {0, 0};
  bool empty_ = true;
  std::optional<model::LiveEdit> edit_;
};

}  // namespace retake::tools

#endif  // EDITOR_CLIENT_MODEL_TOOLS_STROKE_TOOL_H_
