#include "sim_server/session/modes.h"

#include <algorithm>
#include <array>
#include <string>
#include <string_view>

#include "common/error_detail.h"
#include "common/json/writer.h"
#include "common/status.h"
#include "common/text.h"
#include "sim_server/session/undo.h"

namespace retake {
namespace {

// Who may take an action, in a mode that allows it.
enum Access {
  kAnyone,
  kDesigners,
  // Designers at the shared playhead: a private one is read-only.
  kAttached,
};

struct ModeRule {
  v1::Action action;
  std::string_view doing;
  // One letter for each mode that allows it: Design, Play, playBack, paUsed,
  // Edit, Recovery. The first is the one to suggest.
  std::string_view modes;
  Access access;
  // The mode that it leads to, if that is its purpose.
  v1::Mode enters = v1::MODE_UNSPECIFIED;
};

// clang-format off
constexpr auto kModeRules = std::to_array<ModeRule>({
    {v1::ACTION_PLAY,           "play",                    "DBUE",  kAttached,  v1::MODE_PLAY},
    {v1::ACTION_PLAYBACK,       "play back",               "DPBUE", kAttached,  v1::MODE_PLAYBACK},
    {v1::ACTION_PAUSE,          "pause",                   "DPBE",  kDesigners, v1::MODE_PAUSED},
    {v1::ACTION_ENTER_EDIT,     "enter edit mode",         "DPBU",  kDesigners, v1::MODE_EDIT},
    {v1::ACTION_STOP,           "stop",                    "PBUE",  kDesigners, v1::MODE_DESIGN},
    {v1::ACTION_STEP,           "step",                    "U",     kAttached},
    {v1::ACTION_SEEK,           "seek",                    "UPBE",  kAttached},
    {v1::ACTION_SEEK_PRIVATELY, "seek",                    "UPBE",  kAnyone},
    {v1::ACTION_RUN,            "run",                     "UPBE",  kAttached},
    {v1::ACTION_ORDER,          "give orders",             "UP",    kAttached},
    {v1::ACTION_EDIT,           "edit the scenario",       "ED",    kAttached},
    {v1::ACTION_EDIT_NOW,       "edit with scope now",     "E",     kAttached},
    {v1::ACTION_UNDO,           "undo",                    "ED",    kAttached},
    {v1::ACTION_REDO,           "redo",                    "ED",    kAttached},
    {v1::ACTION_REVISE,         "change recorded inputs",  "ED",    kAttached},
    {v1::ACTION_REPAIR,         "accept or re-simulate",   "UPBE",  kAttached},
    {v1::ACTION_FORK,           "fork a take",             "UPBE",  kAttached},
    {v1::ACTION_SWITCH_TAKE,    "switch takes",            "DPBUE", kAttached},
    {v1::ACTION_ORGANISE,       "change takes or markers", "DPBUE", kDesigners},
    {v1::ACTION_SAVE_GAME,      "save the game",           "UPBE",  kAnyone},
    {v1::ACTION_RECOVER,        "recover",                 "R",     kDesigners},
});
// clang-format on
static_assert(kModeRules.size() == v1::Action_MAX);

// By the mode's number.
constexpr std::string_view kModeLetters = "?DPBUER";

struct Objection {
  std::string why_not;
  // What to type instead.
  std::string command = {};
  absl::StatusCode code = absl::StatusCode::kFailedPrecondition;
  v1::ErrorDetail detail = {};
};

Objection WrongMode(const ModeRule& rule, v1::Mode mode) {
  if (mode == v1::MODE_RECOVERY) {
    return {fmt::format("cannot {} in recovery mode; retry Stop, reload the "
                        "last saved scenario, or save a rescue copy",
                        rule.doing),
            "recover"};
  }
  if (rule.action == v1::ACTION_RECOVER) {
    return {"there is nothing to recover from"};
  }
  if (rule.enters == mode) {
    return {fmt::format("the session is in {} mode already", EnumName(mode))};
  }
  const std::string better =
      EnumName(static_cast<v1::Mode>(kModeLetters.find(rule.modes.front())));
  return {fmt::format("cannot {} in {} mode; enter {} mode first", rule.doing,
                      EnumName(mode), better),
          "mode " + better};
}

const v1::StoredAction* EditAtStake(v1::Action action, const Workspace& space,
                                    const std::string& user) {
  if (action == v1::ACTION_UNDO) return space.history.NextUndo(user);
  return action == v1::ACTION_REDO ? space.history.NextRedo(user) : nullptr;
}

std::optional<Objection> ObjectionTo(const ModeRule& rule,
                                     const Workspace& space,
                                     const v1::Caller& caller) {
  if (rule.access != kAnyone && RoleOf(caller) == v1::ROLE_VIEWER) {
    return Objection{fmt::format("a viewer cannot {}", rule.doing), "",
                     absl::StatusCode::kPermissionDenied};
  }
  if (rule.action == v1::ACTION_EDIT_NOW &&
      !space.game.info().abilities().intervenes()) {
    return Objection{
        "this game takes no edits with scope now; edit the scenario instead"};
  }
  if (rule.modes.find(kModeLetters[space.mode()]) == std::string_view::npos) {
    return WrongMode(rule, space.mode());
  }
  if (rule.access == kAttached && space.PrivateTick(caller)) {
    return Objection{fmt::format("cannot {} from a private playhead; return to "
                                 "the shared one first",
                                 rule.doing),
                     "follow"};
  }
  if ((rule.action == v1::ACTION_UNDO || rule.action == v1::ACTION_REDO) &&
      EditAtStake(rule.action, space, caller.user()) == nullptr) {
    return Objection{
        fmt::format("{} has nothing to {}", Quoted(caller.user()), rule.doing)};
  }
  if (rule.action != v1::ACTION_UNDO) return std::nullopt;
  const absl::Status obstacle = UndoObstacle(space, caller.user());
  if (obstacle.ok()) return std::nullopt;
  return Objection{MessageOf(obstacle), "undo --skip", obstacle.code(),
                   DetailOf(obstacle)};
}

}  // namespace

absl::Status CheckAllowed(v1::Action action, const Workspace& space) {
  const std::optional<Objection> objection =
      ObjectionTo(*std::ranges::find(kModeRules, action, &ModeRule::action),
                  space, space.caller);
  if (!objection) return absl::OkStatus();
  v1::ErrorDetail detail = objection->detail;
  if (!detail.has_collision()) {
    detail.mutable_unavailable()->set_action(action);
    detail.mutable_unavailable()->set_why_not(objection->why_not);
  }
  std::string message = objection->why_not;
  if (!objection->command.empty()) {
    message += fmt::format(" (`retake {}`)", objection->command);
  }
  return WithDetail({objection->code, message}, detail);
}

void ListActions(const Workspace& space, const v1::Caller& caller,
                 v1::SessionStatus& status) {
  for (const ModeRule& rule : kModeRules) {
    v1::Availability& entry = *status.add_actions();
    entry.set_action(rule.action);
    std::optional<Objection> objection = ObjectionTo(rule, space, caller);
    entry.set_available(!objection);
    if (objection) entry.set_why_not(std::move(objection->why_not));
    if (const auto* edit = EditAtStake(rule.action, space, caller.user())) {
      entry.set_subject(edit->reason().edit());
    }
  }
}

absl::StatusOr<v1::Action> WayInto(v1::Mode mode) {
  const auto* rule = std::ranges::find(kModeRules, mode, &ModeRule::enters);
  if (mode == v1::MODE_UNSPECIFIED || rule == kModeRules.end()) {
    return BadInput("the mode must be design, play, playback, paused or edit");
  }
  return rule->action;
}

v1::InputRoute InputRouteOf(v1::Mode mode) {
  switch (mode) {
    case v1::MODE_DESIGN:
    case v1::MODE_EDIT:
      return v1::INPUT_ROUTE_TOOLS;
    case v1::MODE_PLAY:
    case v1::MODE_PAUSED:
      return v1::INPUT_ROUTE_GAME;
    default:
      return v1::INPUT_ROUTE_CAMERA;
  }
}

void SwitchMode(Workspace& space, v1::Mode mode) {
  if (mode == space.mode()) return;
  space.members.CancelInteractions("was cancelled by a change of mode");
  space.record.clear_failure();
  space.record.set_mode(mode);
}

}  // namespace retake
