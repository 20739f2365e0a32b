#include "sim_server/replay/shrink/failure.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/str_split.h"

namespace retake {
namespace {

// Ticks, places and ids move as a replay shrinks.
std::string WithoutNumbers(const std::string& message) {
  std::string words;
  for (const absl::string_view word : absl::StrSplit(message, ' ')) {
    if (std::ranges::none_of(word, absl::ascii_isdigit)) {
      words.append(word.data(), word.size()).push_back(' ');
    }
  }
  return words;
}

std::string SignatureOf(const v1::Verdict& verdict) {
  if (verdict.outcome() == v1::OUTCOME_GAME_FAILED) {
    return WithoutNumbers(verdict.message());
  }
  // What a dead child printed last comes after a semicolon, and varies.
  if (verdict.outcome() != v1::OUTCOME_EXPECTATION_BROKEN) {
    return WithoutNumbers(
        verdict.message().substr(0, verdict.message().find(';')));
  }
  for (const v1::ExpectationResult& result : verdict.expectations()) {
    if (!result.ok() && result.has_tick() &&
        result.tick() == verdict.failure_tick()) {
      return result.text();
    }
  }
  return "";
}

}  // namespace

std::optional<Failure> Failure::In(const v1::Verdict& verdict) {
  if (verdict.ok() || !verdict.has_failure_tick()) return std::nullopt;
  return Failure{.outcome = verdict.outcome(),
                 .signature = SignatureOf(verdict),
                 .tick = verdict.failure_tick(),
                 .shown_by = std::max<Tick>(verdict.ticks_checked(), 1) - 1,
                 .message = verdict.message()};
}

}  // namespace retake
