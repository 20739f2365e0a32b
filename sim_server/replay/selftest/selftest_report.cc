#include "sim_server/replay/selftest/selftest_report.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "common/text.h"
#include "sim_server/replay/console.h"
#include "sim_server/replay/json_line.h"

namespace retake {
namespace {

struct SelftestWords {
  SelftestResult::Outcome outcome;
  const char* key;
  const char* label;
  int ansi_colour;
};

constexpr auto kSelftestWords = std::to_array<SelftestWords>({
    {SelftestResult::Outcome::kPassed, "passed", "passed", 32},
    {SelftestResult::Outcome::kDiffers, "differs", "differs", 31},
    {SelftestResult::Outcome::kGameFailed, "game_failed", "game failed", 31},
    {SelftestResult::Outcome::kCrashed, "crashed", "crashed", 31},
    {SelftestResult::Outcome::kUnreadable, "unreadable", "unreadable", 31},
});

const SelftestWords& SelftestWordsFor(const SelftestResult& result) {
  return *std::ranges::find(kSelftestWords, result.outcome,
                            &SelftestWords::outcome);
}

JsonValue FaultJson(const RestoreFault& fault) {
  JsonValue object = {{"tick", fault.tick},
                      {"after_step", fault.after_step},
                      {"kind", AspectKey(fault.aspect)},
                      {"name", fault.difference.name}};
  if (fault.difference.left) object["original"] = *fault.difference.left;
  if (fault.difference.right) object["restored"] = *fault.difference.right;
  return object;
}

}  // namespace

std::string SelftestLine(const SelftestResult& result, bool colour) {
  const SelftestWords& words = SelftestWordsFor(result);
  return fmt::format("{} {}: {}",
                     OutcomeLabel(words.label, words.ansi_colour, colour),
                     Printable(result.subject), result.message);
}

std::string SelftestJson(std::span<const SelftestResult> results) {
  JsonValue tests = JsonValue::array();
  for (const SelftestResult& result : results) {
    JsonValue& test = tests.emplace_back(JsonValue::object());
    test["subject"] = result.subject;
    test["ok"] = result.ok();
    test["outcome"] = SelftestWordsFor(result).key;
    test["ticks_checked"] = result.check.ticks_checked;
    if (result.check.fault)
      test["first_difference"] = FaultJson(*result.check.fault);
    test["message"] = result.message;
  }
  return JsonLine({{"ok", std::ranges::all_of(results, &SelftestResult::ok)},
                   {"tests", std::move(tests)}});
}

}  // namespace retake
