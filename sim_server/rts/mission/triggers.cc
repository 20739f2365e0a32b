#include "sim_server/rts/mission/triggers.h"

#include <optional>
#include <string>

#include "common/status.h"
#include "common/text.h"
#include "sim_server/rts/edits/objects.h"
#include "sim_server/rts/mission/conditions.h"
#include "sim_server/rts/mission/effects.h"
#include "sim_server/rts/mission/fade.h"
#include "sim_server/rts/mission/named_rows.h"

namespace retake::rts {
namespace {

absl::Status FaultIn(const Cause& cause, std::string_view part, int index,
                     const absl::Status& fault) {
  const std::string message = MessageOf(fault);
  return {fault.code(),
          fmt::format("trigger '{}', {} {}{} {}", Printable(cause.trigger),
                      part, index + 1, message.starts_with("line ") ? ',' : ':',
                      message)};
}

absl::Status FireTrigger(Context& context, MissionData::Entry& trigger,
                         Cause& cause) {
  // Before the effects, which may switch this very trigger.
  Triggers& triggers = context.state.triggers;
  const Row row = RowNamed(triggers, trigger.name());
  Assign(triggers.fired, row, cause.firing + 1);
  Assign(triggers.enabled, row, context.mission.Repeats(trigger));
  Announce(context, v1::Event::TYPE_TRIGGER, 0, 0, trigger.name(),
           cause.firing == 0 ? "fired"
                             : fmt::format("fired {} times", cause.firing + 1));
  const auto& effects = context.mission.EffectsOf(trigger);
  for (int i = 0; i < effects.size(); ++i) {
    cause.place = 2 * i + 1;
    const auto spawned = ApplyEffect(context, effects[i], cause);
    if (!spawned.ok()) return FaultIn(cause, "effect", i, spawned.status());
  }
  return absl::OkStatus();
}

absl::Status TryTrigger(Context& context, MissionData::Entry& trigger) {
  const Triggers& triggers = context.state.triggers;
  const std::optional<Row> row = FindRow(triggers, trigger.id());
  if (row ? !triggers.enabled[*row] : context.mission.StartsDisabled(trigger)) {
    return absl::OkStatus();
  }
  Cause cause{trigger.name(), row ? triggers.fired[*row] : 0};
  const auto& conditions = context.mission.ConditionsOf(trigger);
  for (int i = 0; i < conditions.size(); ++i) {
    cause.place = 2 * i;
    const absl::StatusOr<bool> holds = Holds(context, conditions[i], cause);
    if (!holds.ok()) return FaultIn(cause, "condition", i, holds.status());
    if (!*holds) return absl::OkStatus();
  }
  return FireTrigger(context, trigger, cause);
}

}  // namespace

void PrepareTriggers(Context& context) {
  if (context.mission.triggers().empty()) return;
  context.locator.NoteStartOfStep(context.state.units);
}

absl::Status RunTriggers(Context& context) {
  AdvanceFade(context.state);
  context.locator.ForgetUnits();
  for (MissionData::Entry& trigger : context.mission.triggers()) {
    RETURN_IF_ERROR(TryTrigger(context, trigger));
  }
  return absl::OkStatus();
}

}  // namespace retake::rts
