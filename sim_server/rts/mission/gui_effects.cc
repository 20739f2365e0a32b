#include "sim_server/rts/mission/gui_effects.h"

#include <array>

#include "sim_server/rts/mission/named_rows.h"

namespace retake::rts {

absl::Status ShowMessage(Context& context, const v1::Effect::Message& message,
                         std::string_view trigger) {
  RETURN_IF_ERROR(CheckLength("text", message.text(), kMaxTextBytes));
  Messages& messages = context.state.messages;
  const uint64_t last =
      RowCount(messages) == 0 ? 0 : messages.id.values().back();
  if (RowCount(messages) >= kMessagesKept) {
    EraseRows(messages, std::array{Row{0}});
  }
  const Row row = AppendRow(messages, last + 1);
  messages.tick.Edit()[row] = context.state.tick + 1;
  messages.text.Edit()[row] = message.text();
  messages.player.Edit()[row] = message.player();
  Announce(context, v1::Event::TYPE_MESSAGE, 0, message.player(), trigger,
           message.text());
  return absl::OkStatus();
}

absl::Status SetObjective(Context& context,
                          const v1::Effect::Objective& objective) {
  RETURN_IF_ERROR(CheckLength("text", objective.text(), kMaxTextBytes));
  Objectives& objectives = context.state.objectives;
  const Row known = RowCount(objectives);
  ASSIGN_OR_RETURN(const Row row, RowNamedWithin(objectives, objective.name(),
                                                 "objectives", kMaxObjectives));
  bool changed = RowCount(objectives) > known;
  const auto set = [&](auto& column, const auto& value) {
    if (column[row] == value) return;
    column.Edit()[row] = value;
    changed = true;
  };
  if (changed) set(objectives.rank, known);
  if (!objective.text().empty()) set(objectives.text, objective.text());
  if (objective.player() != 0) {
    set(objectives.player, static_cast<PlayerNumber>(objective.player()));
  }
  set(objectives.state, static_cast<uint8_t>(objective.state()));
  if (changed) {
    Announce(context, v1::Event::TYPE_OBJECTIVE, 0, objectives.player[row],
             objective.name(), kObjectiveStateNames[objectives.state[row]]);
  }
  return absl::OkStatus();
}

absl::Status StartCue(const State& state, std::string_view title, Cue& cue) {
  RETURN_IF_ERROR(CheckLength("name", title, kMaxTextBytes));
  const Row row = FindOrAddRow(cue, Cue::kId);
  cue.title.Edit()[row] = title;
  cue.started_at.Edit()[row] = state.tick + 1;
  return absl::OkStatus();
}

}  // namespace retake::rts
