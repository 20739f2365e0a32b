#ifndef EDITOR_CLIENT_MODEL_TOOLS_PLACE_TOOL_H_
#define EDITOR_CLIENT_MODEL_TOOLS_PLACE_TOOL_H_

#include <optional>
#include <string>

#include "editor_client/model/editing.h"
#include "editor_client/model/tools/objects.h"
#include "editor_client/model/tools/tool_options.h"

namespace retake::tools {

// Where a new object goes, and which way it faces: a press sets the one, and
// dragging the other. The facing is kept for the next.
class Placement {
 public:
  Placement(const Editor& editor, const model::Setting<uint32_t>& owner)
      : editor_(editor), owner_(owner) {}

  // False beside the map.
  bool Begin(const std::string& template_name, const Pointer& pointer);
  void Aim(const Pointer& pointer);
  void End() { object_.reset(); }
  // Empty unless it has begun.
  const std::optional<Object>& object() const { return object_; }

  Marks Draw(const std::string& template_name,
             const std::optional<Pointer>& pointer) const;

 private:
  std::optional<Object> Under(const std::string& template_name,
                              const std::optional<Pointer>& pointer) const;

  const Editor& editor_;
  const model::Setting<uint32_t>& owner_;
  Pointer pressed_;
  std::optional<Object> object_;
  float degrees_ = 180;
};

class PlaceTool final : public Tool {
 public:
  PlaceTool(Editor& editor, const ToolOptions& options)
      : editor_(editor), options_(options), placement_(editor, options.owner) {}

  void Press(const Pointer& pointer) override;
  void Drag(const Pointer& pointer) override;
  void Release(const Pointer& pointer) override;
  void Cancel() override;
  Marks Draw(const std::optional<Pointer>& pointer) override;
  std::string Hint() const override;

 private:
  Editor& editor_;
  const ToolOptions& options_;
  Placement placement_;
  std::string uuid_;
  std::optional<model::LiveEdit> edit_;
};

}  // namespace retake::tools

#endif  // EDITOR_CLIENT_MODEL_TOOLS_PLACE_TOOL_H_
