#include "sim_server/session/modes.h"

#include <algorithm>
#include <string_view>
#include <vector>

#include "common/json/writer.h"
#include "common/status.h"

namespace retake {
namespace {

struct ModeRule {
  std::string_view doing;
  // The first is the one to suggest.
  std::vector<v1::Mode> modes;
};

ModeRule RuleFor(Action action) {
  using v1::MODE_DESIGN, v1::MODE_EDIT, v1::MODE_PAUSED, v1::MODE_PLAY,
      v1::MODE_PLAYBACK;
  const std::vector test_modes = {MODE_PAUSED, MODE_PLAY, MODE_PLAYBACK,
                                  MODE_EDIT};
  switch (action) {
    case Action::kEdit:
      return {"edit the scenario", {MODE_EDIT, MODE_DESIGN}};
    case Action::kEditNow:
      return {"edit with scope now", {MODE_EDIT}};
    case Action::kUndo:
      return {"undo or redo", {MODE_EDIT, MODE_DESIGN}};
    case Action::kOrder:
      return {"give orders", {MODE_PAUSED, MODE_PLAY}};
    case Action::kSeek:
      return {"seek", test_modes};
    case Action::kStep:
      return {"step", {MODE_PAUSED}};
    case Action::kRun:
      return {"run", test_modes};
    case Action::kFork:
      return {"fork a take", test_modes};
    case Action::kRevise:
      return {"change recorded inputs", {MODE_EDIT, MODE_DESIGN}};
    case Action::kSaveGame:
      return {"save the game", test_modes};
    case Action::kRepair:
      return {"accept or re-simulate", test_modes};
  }
  return {};
}

}  // namespace

absl::Status CheckAllowed(Action action, v1::Mode mode) {
  const ModeRule rule = RuleFor(action);
  if (std::ranges::count(rule.modes, mode) > 0) return absl::OkStatus();
  return Refused("cannot {} in {} mode; enter {} mode first (`retake mode {}`)",
                 rule.doing, EnumName(mode), EnumName(rule.modes.front()),
                 EnumName(rule.modes.front()));
}

}  // namespace retake
