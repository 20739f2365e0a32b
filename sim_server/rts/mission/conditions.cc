#include "sim_server/rts/mission/conditions.h"

#include <algorithm>

#include "common/status.h"
#include "sim_server/rts/economy/players.h"
#include "sim_server/rts/mission/selection.h"
#include "sim_server/rts/mission/variables.h"
#include "sim_server/rts/script/script_call.h"

namespace retake::rts {
namespace {

bool IsWithinBounds(int64_t value, const auto& bounds) {
  return (!bounds.has_at_least() || value >= bounds.at_least()) &&
         (!bounds.has_at_most() || value <= bounds.at_most());
}

bool IntervalHolds(Tick tick, const v1::Condition::Interval& interval) {
  const Tick first = interval.has_first() ? interval.first() : interval.ticks();
  return tick >= first && (tick - first) % std::max(1U, interval.ticks()) == 0;
}

bool CountHolds(Context& context, const v1::Condition::Count& count) {
  if (!count.has_at_least() && !count.has_at_most()) {
    return CountMatches(context, count.of(), 1) > 0;
  }
  // An empty count for a region that is gone must not win or lose a mission.
  const std::string& region = count.of().region();
  if (!region.empty() && !context.mission.RegionNamed(region)) return false;
  const size_t enough =
      count.has_at_most() ? size_t{count.at_most()} + 1 : count.at_least();
  return IsWithinBounds(CountMatches(context, count.of(), enough), count);
}

bool StockHolds(Context& context, const v1::Condition::Stock& stock) {
  return context.statics.HasPlayer(stock.player()) &&
         IsWithinBounds(
             StockOf(context.state, stock.player())[IndexOf(stock.resource())],
             stock);
}

bool VariableHolds(const State& state, const v1::Condition::Variable& test) {
  const int32_t value = VariableOf(state, test.name());
  if (!test.has_equals() && !test.has_at_least() && !test.has_at_most()) {
    return value != 0;
  }
  return IsWithinBounds(value, test) &&
         (!test.has_equals() || value == test.equals());
}

// Whether one of the conditions gives `answer`.
absl::StatusOr<bool> AnyGives(Context& context,
                              const v1::Condition::Group& group,
                              const Cause& cause, bool answer) {
  Cause inner = cause;
  for (int i = 0; i < group.conditions_size(); ++i) {
    inner.place = HashCombine(cause.place, i);
    ASSIGN_OR_RETURN(const bool holds,
                     Holds(context, group.conditions(i), inner));
    if (holds == answer) return true;
  }
  return false;
}

absl::StatusOr<bool> Negated(absl::StatusOr<bool> answer) {
  if (answer.ok()) *answer = !*answer;
  return answer;
}

}  // namespace

absl::StatusOr<bool> Holds(Context& context, const v1::Condition& condition,
                           const Cause& cause) {
  const State& state = context.state;
  switch (condition.test_case()) {
    case v1::Condition::kTime:
      return state.tick >= condition.time().tick();
    case v1::Condition::kInterval:
      return IntervalHolds(state.tick, condition.interval());
    case v1::Condition::kEnter:
      return !SelectCrossers(context, condition.enter(), Way::kIn).empty();
    case v1::Condition::kLeave:
      return !SelectCrossers(context, condition.leave(), Way::kOut).empty();
    case v1::Condition::kDeath:
      return AnyDied(context, condition.death());
    case v1::Condition::kCount:
      return CountHolds(context, condition.count());
    case v1::Condition::kResources:
      return StockHolds(context, condition.resources());
    case v1::Condition::kResearch:
      return HasTechnology(state, condition.research().player(),
                           condition.research().technology());
    case v1::Condition::kVariable:
      return VariableHolds(state, condition.variable());
    case v1::Condition::kAll:
      return Negated(AnyGives(context, condition.all(), cause, false));
    case v1::Condition::kAny:
      return AnyGives(context, condition.any(), cause, true);
    case v1::Condition::kNot:
      return Negated(Holds(context, condition.not_(), cause));
    case v1::Condition::kScript:
      return TestScript(context, condition.script().source(), cause);
    case v1::Condition::TEST_NOT_SET:
      break;
  }
  return false;
}

}  // namespace retake::rts
