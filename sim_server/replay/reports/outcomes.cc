#include "sim_server/replay/reports/outcomes.h"

#include <algorithm>
#include <array>

#include "common/exit_code.h"
#include "common/status.h"
#include "common/text.h"
#include "common/units.h"
#include "sim_server/game/game_lost.h"

namespace retake {

std::span<const OutcomeTraits> AllOutcomeTraits() {
  constexpr int kRed = 31;
  constexpr int kGreen = 32;
  constexpr int kYellow = 33;
  constexpr int kFails = kExitCheckFailed;
  static constexpr auto kTraits = std::to_array<OutcomeTraits>({
      {v1::OUTCOME_VERIFIED, "verified", kExitDone, nullptr, kGreen},
      {v1::OUTCOME_PASSED, "passed", kExitDone, nullptr, kGreen},
      {v1::OUTCOME_DIVERGED, "diverged", kFails, "failure", kRed},
      {v1::OUTCOME_EXPECTATION_BROKEN, "broken", kFails, "failure", kRed},
      {v1::OUTCOME_CUT_SHORT, "cut short", kFails, "failure", kYellow},
      {v1::OUTCOME_GAME_FAILED, "game failed", kFails, "failure", kRed},
      {v1::OUTCOME_CRASHED, "crashed", kFails, "failure", kRed},
      {v1::OUTCOME_TIMED_OUT, "timed out", kFails, "failure", kRed},
      {v1::OUTCOME_OUT_OF_MEMORY, "over memory", kFails, "failure", kRed},
      {v1::OUTCOME_OTHER_RULES, "other rules", kFails, "error", kYellow},
      {v1::OUTCOME_UNREADABLE, "unreadable", kExitBadInput, "error", kRed},
  });
  return kTraits;
}

const OutcomeTraits& TraitsOf(v1::Outcome outcome) {
  const std::span<const OutcomeTraits> all = AllOutcomeTraits();
  const auto found = std::ranges::find(all, outcome, &OutcomeTraits::outcome);
  return found == all.end() ? all.back() : *found;
}

void SetOutcome(v1::Verdict& verdict, v1::Outcome outcome,
                const std::string& message) {
  verdict.set_outcome(outcome);
  verdict.set_ok(TraitsOf(outcome).exit_code == kExitDone);
  verdict.set_message(Printable(message));
}

void BlameGame(const absl::Status& error, uint32_t tick_ms,
               v1::Verdict& verdict) {
  const Tick goal = verdict.ticks_checked();
  verdict.set_failure_tick(goal);
  SetOutcome(verdict, OutcomeOfGameError(error),
             fmt::format("on its way to {}, {}{}", TickAndClock(goal, tick_ms),
                         IsGameLost(error) ? "" : "the game failed: ",
                         MessageOf(error)));
}

v1::Outcome OutcomeOfGameError(const absl::Status& error) {
  return IsGameLost(error) ? v1::OUTCOME_CRASHED : v1::OUTCOME_GAME_FAILED;
}

v1::Verdict UnplayedVerdict(const absl::Status& why) {
  v1::Outcome outcome = v1::OUTCOME_UNREADABLE;
  if (absl::IsFailedPrecondition(why)) outcome = v1::OUTCOME_OTHER_RULES;
  if (IsGameLost(why)) outcome = v1::OUTCOME_CRASHED;
  v1::Verdict verdict;
  SetOutcome(verdict, outcome, MessageOf(why));
  return verdict;
}

bool TellsOfDeadChild(const v1::Verdict& verdict) {
  return verdict.outcome() == v1::OUTCOME_CRASHED ||
         verdict.outcome() == v1::OUTCOME_TIMED_OUT ||
         verdict.outcome() == v1::OUTCOME_OUT_OF_MEMORY;
}

int ExitCodeOfReport(const v1::Verdicts& report) {
  int code = kExitDone;
  for (const v1::Verdict& verdict : report.replays()) {
    code = std::max(code, TraitsOf(verdict.outcome()).exit_code);
  }
  return code;
}

}  // namespace retake
