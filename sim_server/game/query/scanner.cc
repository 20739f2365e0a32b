#include "sim_server/game/query/scanner.h"

#include <algorithm>
#include <array>
#include <utility>

#include "absl/strings/ascii.h"
#include "common/status.h"
#include "common/text.h"

namespace retake::query {
namespace {

bool IsLetter(char c) {
  return absl::ascii_isalpha(c) || c == '_' || (c & 0x80) != 0;
}

}  // namespace

absl::Status Word::Blame(const absl::Status& status) const {
  if (!absl::IsInvalidArgument(status) && !absl::IsNotFound(status)) {
    return status;
  }
  return BadInput("column {}: {}", column, MessageOf(status));
}

bool Scanner::AtEnd() { return Rest().empty(); }

bool Scanner::AtQuote() {
  return Rest().starts_with('"') || Rest().starts_with('\'');
}

Word Scanner::Here() {
  const size_t before =
      std::ranges::count_if(text_.substr(0, text_.size() - Rest().size()),
                            [](char byte) { return (byte & 0xc0) != 0x80; });
  return {"", before + 1};
}

bool Scanner::Take(std::string_view symbol) {
  if (!Rest().starts_with(symbol)) return false;
  at_ += symbol.size();
  return true;
}

bool Scanner::TakeKeyword(std::string_view keyword) {
  if (absl::AsciiStrToLower(std::string(NextWord())) != keyword) return false;
  at_ += keyword.size();
  return true;
}

Word Scanner::TakeWord() {
  Word word = Here();
  word.text = NextWord();
  at_ += word.text.size();
  return word;
}

absl::StatusOr<Word> Scanner::TakeQuoted() {
  Word word = Here();
  const std::string_view rest = Rest();
  const size_t close = rest.find(rest.front(), 1);
  if (close == std::string_view::npos) {
    return word.Blame(BadInput("this quotation mark is never closed"));
  }
  word.text = rest.substr(1, close - 1);
  at_ += close + 1;
  return word;
}

absl::StatusOr<Word> Scanner::TakeArgument() {
  if (AtQuote()) return TakeQuoted();
  Word word = Here();
  word.text = Rest().substr(0, Rest().find_first_of(",()=<>"));
  absl::StripTrailingAsciiWhitespace(&word.text);
  if (word.text.empty()) return Expected("a name or a number");
  at_ += word.text.size();
  return word;
}

absl::Status Scanner::Expected(std::string_view wanted) {
  constexpr std::array<std::pair<char, const char*>, 3> kSpelledOut = {
      {{'&', "and"}, {'|', "or"}, {'!', "not"}}};
  if (AtEnd()) {
    return Here().Blame(BadInput("expected {}, but the text ends", wanted));
  }
  std::string hint;
  for (const auto& [symbol, keyword] : kSpelledOut) {
    if (Rest().starts_with(symbol)) hint = fmt::format("; write '{}'", keyword);
  }
  const std::string_view next =
      NextWord().empty() ? Rest().substr(0, 1) : NextWord();
  return Here().Blame(
      BadInput("expected {}, but found {}{}", wanted, Quoted(next), hint));
}

std::string_view Scanner::Rest() {
  while (at_ < text_.size() && absl::ascii_isspace(text_[at_])) ++at_;
  return text_.substr(at_);
}

std::string_view Scanner::NextWord() {
  const std::string_view rest = Rest();
  size_t size = 0;
  for (; size < rest.size(); ++size) {
    const char c = rest[size];
    // Between letters, as in "attack-move", it is no minus sign.
    const bool hyphen = c == '-' && size > 0 && size + 1 < rest.size() &&
                        IsLetter(rest[size - 1]) && IsLetter(rest[size + 1]);
    const bool numeric = absl::ascii_isdigit(c) || c == '.' || c == ':';
    if (!IsLetter(c) && !numeric && !hyphen) break;
  }
  return rest.substr(0, size);
}

}  // namespace retake::query
