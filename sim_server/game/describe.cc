#include "sim_server/game/describe.h"

#include <fmt/format.h>

#include <map>
#include <vector>

#include "absl/strings/str_replace.h"
#include "common/declarations.h"
#include "common/ids.h"
#include "common/json/writer.h"
#include "common/text.h"

namespace retake {
namespace {

std::string PlaceText(double x, double z) {
  return fmt::format("{:.6g},{:.6g}", x, z);
}

std::string DescribeBrush(const v1::Brush& brush) {
  const std::string place = PlaceText(brush.at().x(), brush.at().z());
  if (brush.tool() == v1::Brush::TOOL_PAINT) {
    return fmt::format("paint {} at {}", EnumName(brush.ground()), place);
  }
  return fmt::format("{} the terrain at {}", EnumName(brush.tool()), place);
}

// " (a 1, b 'x')", or nothing.
std::string ValuesText(
    const google::protobuf::Map<std::string, v1::Value>& values) {
  std::vector<std::string> parts;
  for (const auto& [name, value] :
       std::map<std::string, v1::Value>(values.begin(), values.end())) {
    parts.push_back(Printable(name) + ' ' + ValueText(value));
  }
  return parts.empty() ? "" : fmt::format(" ({})", fmt::join(parts, ", "));
}

std::string DescribeCustom(const v1::Order& order) {
  const v1::Order::Custom& custom = order.custom();
  std::string text =
      fmt::format("player {}'s {} order{}", order.player(),
                  Printable(custom.name()), ValuesText(custom.arguments()));
  if (!order.entities().empty()) {
    text += " to " + Counted(order.entities_size(), "entity", "entities");
  }
  if (custom.has_at())
    text += " for " + PlaceText(custom.at().x(), custom.at().z());
  if (custom.target() != 0) text += " on " + Hex(custom.target());
  return text;
}

}  // namespace

std::string Describe(const v1::WorldEdit& edit) {
  if (edit.has_brush()) return DescribeBrush(edit.brush());
  if (edit.has_add()) {
    const v1::Entity& entity = edit.add().entity();
    return fmt::format("add {} at {}", Printable(entity.template_()),
                       PlaceText(entity.x(), entity.z()));
  }
  if (edit.has_remove()) return "remove " + Hex(edit.remove().id());
  const v1::WorldEdit::Update& update = edit.update();
  if (!update.has_to())
    return "change " + Hex(update.id()) + ValuesText(update.properties());
  return fmt::format("move {} to {}", Hex(update.id()),
                     PlaceText(update.to().x(), update.to().z()));
}

std::string Describe(const v1::Edit& edit) {
  if (edit.has_world()) return Describe(edit.world());
  return fmt::format("{} {}", edit.set().json() == "null" ? "remove" : "set",
                     Printable(edit.set().path()));
}

std::string Describe(const v1::Input& input) {
  if (input.has_intervention()) {
    return fmt::format("{} (now, at tick {})", Describe(input.intervention()),
                       input.tick());
  }
  if (input.has_view()) return fmt::format("a view at tick {}", input.tick());
  const v1::Order& order = input.order();
  if (order.has_custom()) {
    return fmt::format("{} at tick {}", DescribeCustom(order), input.tick());
  }
  const auto* action =
      v1::Order::descriptor()->FindFieldByNumber(order.action_case());
  return fmt::format(
      "player {}'s {} order to {} at tick {}", order.player(),
      action != nullptr ? absl::StrReplaceAll(action->name(), {{"_", "-"}})
                        : "empty",
      Counted(order.entities_size(), "entity", "entities"), input.tick());
}

}  // namespace retake
