#include "sim_server/game/query/claim.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "common/limits.h"
#include "common/status.h"
#include "common/text.h"

namespace retake::query {
namespace {

using Mood = Claim::Mood;

class ClaimParser {
 public:
  ClaimParser(std::string_view text, const Vocabulary& vocabulary, Tick end)
      : scanner_(text), vocabulary_(vocabulary), end_(end) {}

  absl::StatusOr<Claim> Whole() {
    const std::optional<Mood> mood = TakeMood();
    claim_.mood = mood.value_or(Mood::kEventually);
    ASSIGN_OR_RETURN(claim_.condition, CompilePart(scanner_, vocabulary_));
    const Word after_condition = scanner_.Here();
    RETURN_IF_ERROR(scanner_.TakeKeyword("at") ? Instant() : Window(mood));
    if (scanner_.AtEnd()) return std::move(claim_);
    return scanner_.Expected(
        scanner_.Here().column == after_condition.column
            ? "a comparison, 'and', 'or', 'by', 'at', 'from' or 'until'"
            : "nothing more after the time");
  }

 private:
  struct Time {
    Word word;
    Tick tick;
  };

  std::optional<Mood> TakeMood() {
    if (scanner_.TakeKeyword("never")) return Mood::kNever;
    if (scanner_.TakeKeyword("always")) return Mood::kAlways;
    if (scanner_.TakeKeyword("eventually")) return Mood::kEventually;
    return std::nullopt;
  }

  absl::Status Instant() {
    ASSIGN_OR_RETURN(const Time time, TakeTime());
    claim_.first = claim_.last = time.tick;
    return absl::OkStatus();
  }

  absl::Status Window(std::optional<Mood> mood) {
    const Word start = scanner_.Here();
    std::optional<Time> from;
    if (scanner_.TakeKeyword("from")) {
      ASSIGN_OR_RETURN(from, TakeTime());
      claim_.first = from->tick;
    }
    const bool by = scanner_.TakeKeyword("by");
    const bool until = !by && scanner_.TakeKeyword("until");
    // "alive(hero) until 5:00" reads as "always", so it must not pass at tick
    // 0.
    if (!mood && !by && (from || until)) {
      return start.Blame(
          BadInput("with 'from' or 'until', start with 'always', 'never' or "
                   "'eventually'"));
    }
    claim_.implied = !mood && !from;
    claim_.last = std::max(end_, claim_.first);
    if (!by && !until) return absl::OkStatus();
    ASSIGN_OR_RETURN(const Time last, TakeTime());
    if (from && Precedes(last, *from)) {
      return last.word.Blame(
          BadInput("{} comes before {}", last.word.text, from->word.text));
    }
    claim_.last = std::max(last.tick, claim_.first);
    return absl::OkStatus();
  }

  // Without a scenario, a tick's length is not known either.
  bool Precedes(const Time& time, const Time& other) const {
    const auto is_clock = [](const Time& one) {
      return one.word.text.find(':') != std::string::npos;
    };
    return time.tick < other.tick && !time.word.text.empty() &&
           !other.word.text.empty() &&
           (vocabulary_.has_scenario || is_clock(time) == is_clock(other));
  }

  // The word of "end" is empty.
  absl::StatusOr<Time> TakeTime() {
    if (scanner_.TakeKeyword("end")) return Time{scanner_.Here(), end_};
    const Word word = scanner_.TakeWord();
    if (word.text.empty()) return scanner_.Expected("a time or 'end'");
    const absl::StatusOr<Tick> tick = ParseTime(word.text, vocabulary_.tick_ms);
    if (!tick.ok()) return word.Blame(tick.status());
    if (uint64_t{*tick} * vocabulary_.tick_ms > kMaxTakeMilliseconds) {
      return word.Blame(
          BadInput("{} is past the limit of 24 hours a take", word.text));
    }
    return Time{word, *tick};
  }

  Scanner scanner_;
  const Vocabulary& vocabulary_;
  Tick end_;
  Claim claim_;
};

}  // namespace

absl::StatusOr<Claim> CompileClaim(std::string_view text,
                                   const Vocabulary& vocabulary, Tick end) {
  if (!IsUtf8(text)) return BadInput("an expectation must be in UTF-8");
  return ClaimParser(text, vocabulary, end).Whole();
}

}  // namespace retake::query
