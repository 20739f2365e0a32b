#ifndef SIM_SERVER_GAME_QUERY_SCANNER_H_
#define SIM_SERVER_GAME_QUERY_SCANNER_H_

#include <cstddef>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"

namespace retake::query {

// A part of a condition's text.
struct Word {
  // Says where `status` arose, if the text is at fault.
  absl::Status Blame(const absl::Status& status) const;

  std::string text;
  // In characters, from 1.
  size_t column = 0;
};

// Reads a condition from left to right. Every call skips spaces first.
class Scanner {
 public:
  explicit Scanner(std::string_view text) : text_(text) {}

  // Of the whole text.
  size_t bytes() const { return text_.size(); }

  bool AtEnd();
  bool AtQuote();
  // An empty word at the next character.
  Word Here();
  // Passes over `symbol`, if that comes next.
  bool Take(std::string_view symbol);
  // The same for a whole word, in any letter case.
  bool TakeKeyword(std::string_view keyword);

  // A name, number or clock time. Empty if none comes next.
  Word TakeWord();
  absl::StatusOr<Word> TakeQuoted();
  // Quoted text, or all up to the next comma, bracket or equals sign.
  absl::StatusOr<Word> TakeArgument();

  // The error for when `wanted` does not come next.
  absl::Status Expected(std::string_view wanted);

 private:
  std::string_view Rest();
  std::string_view NextWord();

  std::string_view text_;
  size_t at_ = 0;
};

}  // namespace retake::query

#endif  // SIM_SERVER_GAME_QUERY_SCANNER_H_
