#ifndef EDITOR_CLIENT_MODEL_TOOLS_SCATTER_TOOL_H_
#define EDITOR_CLIENT_MODEL_TOOLS_SCATTER_TOOL_H_

#include <random>
#include <string>

#include "editor_client/model/tools/objects.h"
#include "editor_client/model/tools/stroke_tool.h"

namespace retake::tools {

// Fills dry, free land under the brush up to a density, so that going over a
// place again piles nothing up.
class ScatterTool final : public StrokeTool {
 public:
  using StrokeTool::StrokeTool;

  std::string Hint() const override;

 private:
  std::string Begin(glm::vec2 place, const Pointer& pointer) override;
  model::Edits Dab(glm::vec2 place) override;
  // In the scene, or on their way there.
  Objects Neighbours(glm::vec2 place, float reach) const;

  Objects scattered_;
  std::mt19937_64 random_{RandomId()};
};

}  // namespace retake::tools

#endif  // EDITOR_CLIENT_MODEL_TOOLS_SCATTER_TOOL_H_
