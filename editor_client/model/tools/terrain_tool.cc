#include "editor_client/model/tools/terrain_tool.h"

#include "common/json/writer.h"
#include "editor_client/model/tools/places.h"

namespace retake::tools {
namespace {

constexpr double kFullDabMetres = 2;
constexpr float kSecondsBetweenDabs = 0.1F;

v1::Brush::Tool BrushOf(ToolKind kind, bool reversed) {
  switch (kind) {
    case ToolKind::kFlatten:
      return v1::Brush::TOOL_FLATTEN;
    case ToolKind::kSmooth:
      return v1::Brush::TOOL_SMOOTH;
    case ToolKind::kPaint:
      return v1::Brush::TOOL_PAINT;
    default:
      return (kind == ToolKind::kRaise) != reversed ? v1::Brush::TOOL_RAISE
                                                    : v1::Brush::TOOL_LOWER;
  }
}

}  // namespace

void TerrainTool::Hold(float seconds) {
  seconds_since_dab_ += seconds;
  if (seconds_since_dab_ >= kSecondsBetweenDabs &&
      brush_.tool() != v1::Brush::TOOL_PAINT) {
    DabAgain();
  }
}

std::string TerrainTool::Hint() const {
  switch (options().tool.get()) {
    case ToolKind::kRaise:
      return "Drag or hold to raise the ground. With Shift, it lowers.";
    case ToolKind::kLower:
      return "Drag or hold to lower the ground. With Shift, it raises.";
    case ToolKind::kFlatten:
      return "Drag to spread the height at which you start.";
    case ToolKind::kSmooth:
      return "Drag or hold to even out bumps.";
    default:
      return fmt::format("Drag to paint {}.", EnumName(options().ground.get()));
  }
}

std::string TerrainTool::Begin(glm::vec2 place, const Pointer& pointer) {
  brush_.Clear();
  brush_.set_tool(BrushOf(options().tool.get(), pointer.shift));
  if (brush_.tool() == v1::Brush::TOOL_PAINT) {
    brush_.set_ground(options().ground.get());
    return "paint " + EnumName(brush_.ground());
  }
  if (brush_.tool() == v1::Brush::TOOL_FLATTEN) {
    brush_.set_height(TidyMetres(OnGround(editor(), place).y));
  } else if (brush_.tool() != v1::Brush::TOOL_SMOOTH) {
    brush_.set_amount(
        TidyMetres(kFullDabMetres * options().strength.get() / 100));
  }
  return EnumName(brush_.tool()) + " the ground";
}

model::Edits TerrainTool::Dab(glm::vec2 place) {
  seconds_since_dab_ = 0;
  *brush_.mutable_at() = ToPlace(place);
  brush_.set_radius(options().radius.get());
  v1::Edit edit;
  *edit.mutable_world()->mutable_brush() = brush_;
  return {edit};
}

}  // namespace retake::tools
