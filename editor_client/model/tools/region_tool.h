#ifndef EDITOR_CLIENT_MODEL_TOOLS_REGION_TOOL_H_
#define EDITOR_CLIENT_MODEL_TOOLS_REGION_TOOL_H_

#include <optional>
#include <string>

#include "editor_client/model/editing.h"
#include "editor_client/model/tools/tool.h"
#include "editor_client/model/tools/tool_options.h"

namespace retake::tools {

// Draws a new region: a circle from its centre, or a rectangle from a corner.
class RegionTool final : public Tool {
 public:
  RegionTool(Editor& editor, const ToolOptions& options)
      : editor_(editor), options_(options) {}

  void Press(const Pointer& pointer) override;
  void Drag(const Pointer& pointer) override;
  void Release(const Pointer& pointer) override;
  void Cancel() override;
  Marks Draw(const std::optional<Pointer>& pointer) override;
  std::string Hint() const override;

 private:
  Editor& editor_;
  const ToolOptions& options_;
  std::optional<glm::vec2> start_;
  std::string name_;
  v1::Region region_;
  // Empty until the region has a size.
  std::optional<model::LiveEdit> edit_;
};

}  // namespace retake::tools

#endif  // EDITOR_CLIENT_MODEL_TOOLS_REGION_TOOL_H_
