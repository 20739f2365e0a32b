#ifndef EDITOR_CLIENT_MODEL_TOOLS_TOOL_OPTIONS_H_
#define EDITOR_CLIENT_MODEL_TOOLS_TOOL_OPTIONS_H_

#include <string>

#include "editor_client/model/editor.h"

namespace retake::tools {

enum class ToolKind {
  kSelect,
  kPlace,
  kScatter,
  kRegion,
  kRaise,
  kLower,
  kFlatten,
  kSmooth,
  kPaint,
};

inline constexpr double kLeastRadius = 2;
inline constexpr double kMostRadius = 80;

// What the designer has chosen in the panel of tools.
struct ToolOptions {
  model::Setting<ToolKind> tool{ToolKind::kSelect};
  // What to place or scatter.
  model::Setting<std::string> template_name{""};
  // Whom new units and buildings belong to. 0 is nature.
  model::Setting<uint32_t> owner{1};
  // Of brushes and of scattering, in metres.
  model::Setting<double> radius{12};
  // Of raising and lowering, in percent.
  model::Setting<double> strength{30};
  // Of scattering, in objects to a square of 20 m.
  model::Setting<double> density{10};
  model::Setting<bool> random_facing{true};
  model::Setting<v1::Ground> ground{v1::GROUND_DIRT};
  model::Setting<bool> round_region{true};
};

}  // namespace retake::tools

#endif  // EDITOR_CLIENT_MODEL_TOOLS_TOOL_OPTIONS_H_
