#include "common/units.h"

#include <limits>
#include <optional>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "common/status.h"
#include "common/text.h"

namespace retake {
namespace {

std::optional<uint64_t> ParseDigits(const std::string& text) {
  uint32_t value = 0;
  if (!std::all_of(text.begin(), text.end(), absl::ascii_isdigit) ||
      !absl::SimpleAtoi(text, &value)) {
    return std::nullopt;
  }
  return value;
}

std::optional<uint64_t> ParseClockMilliseconds(const std::string& text) {
  const std::vector<std::string> halves = absl::StrSplit(text, '.');
  const std::vector<std::string> parts = absl::StrSplit(halves[0], ':');
  if (halves.size() > 2 || parts.size() < 2 || parts.size() > 3) {
    return std::nullopt;
  }
  uint64_t seconds = 0;
  for (size_t i = 0; i < parts.size(); ++i) {
    const std::optional<uint64_t> part = ParseDigits(parts[i]);
    if (!part || (i > 0 && *part >= 60)) return std::nullopt;
    seconds = seconds * 60 + *part;
  }
  if (halves.size() == 1) return seconds * 1000;
  std::string fraction = halves[1];
  if (fraction.empty() || fraction.size() > 3) return std::nullopt;
  fraction.resize(3, '0');
  const std::optional<uint64_t> milliseconds = ParseDigits(fraction);
  if (!milliseconds) return std::nullopt;
  return seconds * 1000 + *milliseconds;
}

}  // namespace

std::string ClockTime(Tick tick, uint32_t tick_ms) {
  const uint64_t milliseconds = uint64_t{tick} * tick_ms;
  const uint64_t seconds = milliseconds / 1000;
  std::string text = seconds < 3600
                         ? fmt::format("{}:{:02}", seconds / 60, seconds % 60)
                         : fmt::format("{}:{:02}:{:02}", seconds / 3600,
                                       seconds / 60 % 60, seconds % 60);
  if (milliseconds % 1000 != 0) {
    text += fmt::format(".{:03}", milliseconds % 1000);
    text.erase(text.find_last_not_of('0') + 1);
  }
  return text;
}

std::string TickAndClock(Tick tick, uint32_t tick_ms) {
  return fmt::format("tick {} ({})", tick, ClockTime(tick, tick_ms));
}

absl::StatusOr<Tick> ParseTime(std::string_view text, uint32_t tick_ms) {
  const std::string time(text);
  if (const std::optional<uint64_t> tick = ParseDigits(time)) {
    return static_cast<Tick>(*tick);
  }
  const std::optional<uint64_t> milliseconds = ParseClockMilliseconds(time);
  if (!milliseconds || tick_ms == 0 ||
      *milliseconds / tick_ms > std::numeric_limits<Tick>::max()) {
    return BadInput(
        "{} is not a time; give a tick such as 450 or a clock time such as "
        "0:45",
        Quoted(text));
  }
  return static_cast<Tick>(*milliseconds / tick_ms);
}

}  // namespace retake
