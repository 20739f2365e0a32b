#include "sim_server/replay/selftest/selftest_result.h"

#include <algorithm>
#include <array>
#include <utility>

#include "common/status.h"
#include "common/text.h"

namespace retake {
namespace {

struct AspectWords {
  RestoreFault::Aspect aspect;
  std::string_view key;
  std::string_view before_name;
  std::string_view after_name;
};

constexpr auto kAspectWords = std::to_array<AspectWords>({
    {RestoreFault::Aspect::kError, "error", "the error in ", ""},
    {RestoreFault::Aspect::kField, "field", "field ", ""},
    {RestoreFault::Aspect::kHash, "hash", "no field differs, but the ",
     "'s hash"},
    {RestoreFault::Aspect::kBytes, "byte", "no field differs, but saved byte ",
     ""},
    {RestoreFault::Aspect::kEvent, "event", "event ", ""},
    {RestoreFault::Aspect::kRead, "read", "the read of ", ""},
});

const AspectWords& WordsOfAspect(RestoreFault::Aspect aspect) {
  return *std::ranges::find(kAspectWords, aspect, &AspectWords::aspect);
}

std::string DescribeFault(const RestoreFault& fault) {
  const FieldDifference shown = fault.aspect == RestoreFault::Aspect::kField
                                    ? Abridged(fault.difference)
                                    : fault.difference;
  const auto value = [](const std::optional<std::string>& text) {
    return text ? "'" + *text + "'" : "absent";
  };
  const AspectWords& words = WordsOfAspect(fault.aspect);
  return fmt::format(
      "{}{}{} is {} in the original and {} in the restored world",
      words.before_name, shown.name, words.after_name, value(shown.left),
      value(shown.right));
}

}  // namespace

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
                          when(check.fault->tick), DescribeFault(*check.fault));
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

std::string_view AspectKey(RestoreFault::Aspect aspect) {
  return WordsOfAspect(aspect).key;
}

}  // namespace retake
