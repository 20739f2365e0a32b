#include <string>
#include <utility>
#include <vector>

#include "common/json/writer.h"
#include "common/status.h"
#include "editor_client/cli/commands/building_blocks.h"
#include "editor_client/cli/commands/topics.h"

namespace retake::cli {
namespace {

absl::StatusOr<v1::Brush> ReadBrush(v1::Brush::Tool tool,
                                    const Arguments& arguments) {
  v1::Brush brush;
  brush.set_tool(tool);
  ASSIGN_OR_RETURN(*brush.mutable_at(), arguments.Place("--at"));
  ASSIGN_OR_RETURN(const double radius, arguments.Number("--radius"));
  brush.set_radius(radius);
  if (arguments.Has("--by")) {
    ASSIGN_OR_RETURN(const double amount, arguments.Number("--by"));
    brush.set_amount(amount);
  }
  if (arguments.Has("--height")) {
    ASSIGN_OR_RETURN(const double height, arguments.Number("--height"));
    brush.set_height(height);
  }
  if (arguments.Has("GROUND")) {
    ASSIGN_OR_RETURN(const auto ground,
                     arguments.Choice<v1::Ground>("GROUND", "ground"));
    brush.set_ground(ground);
  }
  return brush;
}

Command BrushCommand(v1::Brush::Tool tool, std::string summary,
                     std::vector<Parameter> parameters) {
  parameters.insert(parameters.end(),
                    {Option("--at", "X,Z", "The centre, in metres"),
                     Option("--radius", "M", "The radius, in metres"),
                     NowFlag(), BaseOption()});
  return {"terrain " + EnumName(tool), std::move(summary),
          std::move(parameters),
          [tool](const Arguments& arguments, Context& context) -> Result {
            v1::WorldEdit edit;
            ASSIGN_OR_RETURN(*edit.mutable_brush(), ReadBrush(tool, arguments));
            return ShowEdit(EditWorld(std::move(edit), arguments, context),
                            "Changed the terrain.");
          }};
}

}  // namespace

Topic TerrainCommands() {
  const Parameter by = Option("--by", "M", "How far at the centre, in metres");
  const std::string grounds = fmt::format(
      "One of {}", fmt::join(ChoiceNames(*v1::Ground_descriptor()), ", "));
  return {
      "Editing",
      {
          {"terrain", "Shape and paint the ground with a round brush", {}},
          BrushCommand(v1::Brush::TOOL_RAISE, "Make a hill", {by}),
          BrushCommand(v1::Brush::TOOL_LOWER, "Make a hollow", {by}),
          BrushCommand(
              v1::Brush::TOOL_FLATTEN, "Level the ground",
              {Optional(Option(
                  "--height", "M",
                  "The level, in metres (default: that of the centre)"))}),
          BrushCommand(v1::Brush::TOOL_SMOOTH, "Even out bumps", {}),
          BrushCommand(v1::Brush::TOOL_PAINT, "Change what covers the ground",
                       {Positional("GROUND", grounds)}),
      }};
}

}  // namespace retake::cli
