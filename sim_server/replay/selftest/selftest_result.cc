#include "sim_server/replay/selftest/selftest_result.h"

#include <utility>

#include "common/status.h"
#include "common/text.h"
#include "sim_server/game/game_lost.h"

namespace retake {

SelftestResult JudgeRestores(std::string subject, RestoreCheck check,
                             uint32_t tick_ms) {
  const auto when = [tick_ms](Tick tick) {
    return TickAndClock(tick, tick_ms);
  };
  auto outcome = SelftestResult::Outcome::kPassed;
  std::string message;
  if (check.fault) {
    outcome = SelftestResult::Outcome::kDiffers;
    message = fmt::format("{} restoring {}, {}",
                          check.fault->after_step ? "one step after" : "on",
                          when(check.fault->tick),
                          DescribeMismatch(*check.fault, "in the original",
                                           "in the restored world"));
  } else if (IsGameLost(check.game_error)) {
    outcome = SelftestResult::Outcome::kCrashed;
    message = fmt::format("on its way to {}, {}", when(check.ticks_checked),
                          MessageOf(check.game_error));
  } else if (!check.game_error.ok()) {
    outcome = SelftestResult::Outcome::kGameFailed;
    message =
        fmt::format("the game failed on its way to {}: {}",
                    when(check.ticks_checked), MessageOf(check.game_error));
  } else {
    message = fmt::format("every state restores exactly, up to {}",
                          when(check.ticks_checked - 1));
  }
  return {std::move(subject), outcome, Printable(message), std::move(check)};
}

}  // namespace retake
