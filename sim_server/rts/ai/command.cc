#include "sim_server/rts/ai/command.h"

#include <array>
#include <utility>
#include <vector>

#include "sim_server/rts/economy/construction.h"
#include "sim_server/rts/systems/orders.h"

namespace retake::rts::ai {
namespace {

constexpr Tick kShunSeconds = 120;

uint64_t SubjectOf(Decision decision, uint64_t detail) {
  return HashCombine(static_cast<uint64_t>(decision), detail);
}

}  // namespace

void Command::Review() {
  State& state = context_.state;
  std::vector<Row> over;
  for (Row row = 0; row < RowCount(state.ai_pauses); ++row) {
    if (state.ai_pauses.until[row] <= state.tick) over.push_back(row);
  }
  EraseRows(state.ai_pauses, over);
  over.clear();
  AiErrands& errands = state.ai_errands;
  for (Row row = 0; row < RowCount(errands); ++row) {
    if (errands.player[row] != player_) continue;
    const std::optional<Row> unit = FindRow(state.units, errands.id[row]);
    if (!unit || state.units.player[*unit] != player_) {
      over.push_back(row);
      continue;
    }
    if (state.units.task[*unit] != Task::kIdle) continue;
    const EntityId object = std::exchange(errands.object[row], 0);
    // One that has a target was interrupted, and did not give up.
    if (state.units.target[*unit] != 0) continue;
    if (IsUnfinished(errands.duty[row], object)) Shun(object);
    if (errands.duty[row] != Duty::kRaid) over.push_back(row);
  }
  EraseRows(errands, over);
}

bool Command::IsUnfinished(Duty duty, EntityId object) const {
  const State& state = context_.state;
  const std::optional<Row> site = FindRow(state.sites, object);
  if (!site) return FindRow(state.units, object).has_value();
  return duty != Duty::kBuild || IsFoundation(state, object);
}

bool Command::Give(v1::Order order, std::span<const EntityId> subjects) {
  order.set_player(player_);
  order.mutable_entities()->Assign(subjects.begin(), subjects.end());
  // The AI must learn of a refusal whether or not anybody else is listening.
  std::vector<v1::Event> events;
  std::vector<v1::Event>* listener = std::exchange(context_.events, &events);
  GiveOrder(context_, order);
  context_.events = listener;
  bool obeyed = true;
  for (v1::Event& event : events) {
    if (event.type() == v1::Event::TYPE_ORDER_SKIPPED) {
      obeyed = false;
      Shun(event.entity());
    }
    if (listener != nullptr) listener->push_back(std::move(event));
  }
  return obeyed;
}

bool Command::Send(const v1::Order& order, std::span<const EntityId> units,
                   Duty duty, EntityId object) {
  const bool obeyed = Give(order, units);
  AiErrands& errands = context_.state.ai_errands;
  for (const EntityId unit : units) {
    const Row row = FindOrAddRow(errands, unit);
    errands.player[row] = player_;
    errands.duty[row] = duty;
    errands.object[row] = object;
  }
  return obeyed;
}

std::optional<Duty> Command::DutyOf(EntityId unit) const {
  const AiErrands& errands = context_.state.ai_errands;
  const std::optional<Row> row = FindRow(errands, unit);
  if (!row || errands.player[*row] != player_) return std::nullopt;
  return errands.duty[*row];
}

void Command::Release(EntityId unit) {
  AiErrands& errands = context_.state.ai_errands;
  if (const auto row = FindRow(errands, unit)) {
    EraseRows(errands, std::array{*row});
  }
}

void Command::Shun(EntityId entity) { Pause(entity, kShunSeconds); }

bool Command::Shuns(EntityId entity) const {
  return FindRow(context_.state.ai_pauses, PauseId(entity)).has_value();
}

void Command::PutOff(Decision decision, uint64_t detail, Tick seconds) {
  Pause(SubjectOf(decision, detail), seconds);
}

bool Command::IsPutOff(Decision decision, uint64_t detail) const {
  return Shuns(SubjectOf(decision, detail));
}

uint64_t Command::PauseId(uint64_t subject) const {
  return HashCombine(player_, subject) | 1;
}

void Command::Pause(uint64_t subject, Tick seconds) {
  AiPauses& pauses = context_.state.ai_pauses;
  const Row row = FindOrAddRow(pauses, PauseId(subject));
  pauses.until[row] = context_.state.tick + seconds * kTicksPerSecond;
}

}  // namespace retake::rts::ai
