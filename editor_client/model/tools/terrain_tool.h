#ifndef EDITOR_CLIENT_MODEL_TOOLS_TERRAIN_TOOL_H_
#define EDITOR_CLIENT_MODEL_TOOLS_TERRAIN_TOOL_H_

#include <string>

#include "editor_client/model/tools/stroke_tool.h"

namespace retake::tools {

// Raises, lowers, flattens, smooths or paints, as the options say.
class TerrainTool final : public StrokeTool {
 public:
  using StrokeTool::StrokeTool;

  void Hold(float seconds) override;
  std::string Hint() const override;

 private:
  std::string Begin(glm::vec2 place, const Pointer& pointer) override;
  model::Edits Dab(glm::vec2 place) override;

  v1::Brush brush_;
  float seconds_since_dab_ = 0;
};

}  // namespace retake::tools

#endif  // EDITOR_CLIENT_MODEL_TOOLS_TERRAIN_TOOL_H_
