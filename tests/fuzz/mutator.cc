#include "tests/fuzz/mutator.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <cstring>
#include <set>

#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "common/ids.h"

namespace retake::fuzz {
namespace {

constexpr std::string_view kOddNumbers =
    "0 1 2 3 -1 -0.0 0.0004 0.001 0.1 0.5 7 16 17 63.999 64 65 255 256 360 "
    "1000 "
    "4096 65535 65536 1e6 1e9 2147483647 2147483648 -2147483649 4294967295 "
    "4294967296 9007199254740993 18446744073709551615 18446744073709551616 "
    "1e15 3e38 1e308 -1e308 1e-320 1e999 nan inf 0x10 01 +2";

constexpr std::array kOddTexts = {
    "",   " ",    "\t",  "\r",     "\"",     "'",    "\\",      ".",
    "..", "/",    "|",   "*",      "!",      ":",    ",",       "-",
    "(",  ")",    "[",   "]",      "{",      "}",    "{}",      "[]",
    "<",  "&",    "é",   "\u202e", "\ufeff", "😀",    "\\u0000", "\\ud800",
    "%s", "\x1b", "]]>", "&#1;",   "null",   "true", "\"\""};

bool InWord(char sign) {
  return std::isalnum(static_cast<unsigned char>(sign)) != 0 || sign == '_';
}

// The start and length of each word and number.
std::vector<std::pair<size_t, size_t>> TokensIn(std::string_view text) {
  std::vector<std::pair<size_t, size_t>> tokens;
  for (size_t start = 0, end = 0; start < text.size(); start = end + 1) {
    for (end = start; end < text.size() && InWord(text[end]);) ++end;
    if (end > start) tokens.emplace_back(start, end - start);
  }
  return tokens;
}

}  // namespace

Dictionary::Dictionary(std::string_view sample)
    : lines(absl::StrSplit(std::string(sample), '\n')) {
  std::set<std::string> distinct;
  for (const auto& [start, size] : TokensIn(sample)) {
    distinct.emplace(sample.substr(start, size));
  }
  for (const std::string& word : distinct) {
    const std::optional<uint64_t> id = ParseHex(word);
    if (id && word.size() == Hex(0).size()) ids.push_back(*id);
    words.push_back(word);
  }
}

void Mutator::Bytes(std::string& bytes) {
  if (engine_ && !dice_.OneIn(4)) return engine_(bytes);
  const size_t at = dice_.Below(bytes.size() + 1);
  const size_t length = 1 + dice_.Below(16);
  switch (dice_.Below(5)) {
    case 0:
      bytes.erase(at, length);
      break;
    case 1:
      bytes.resize(at);
      break;
    case 2: {
      // Enough to pass the limits on nesting and on names.
      const std::string piece = bytes.substr(at, length);
      for (size_t left = dice_.Below(300); left > 0; --left) {
        bytes.insert(at, piece);
      }
      break;
    }
    default:
      Overwrite(bytes);
  }
}

void Mutator::Overwrite(std::string& bytes) {
  const size_t width = size_t{1} << dice_.Below(4);
  if (bytes.size() < width) return;
  const auto somewhere = [&] {
    return &bytes[dice_.Below(bytes.size() - width + 1)];
  };
  char* const place = somewhere();
  const uint64_t top_bit = uint64_t{1} << (8 * width - 1);
  uint64_t old = 0;
  uint64_t other = 0;
  std::memcpy(&old, place, width);
  std::memcpy(&other, somewhere(), width);
  const std::array<uint64_t, 10> values = {
      0,
      ~uint64_t{0},
      top_bit,
      top_bit - 1,
      old + 1,
      other,
      old - 1,
      dice_.Below(8),
      dice_.Next(),
      old ^ (top_bit >> dice_.Below(8 * width))};
  uint64_t value = dice_.Pick(values);
  if (width == sizeof value && !dictionary_.ids.empty() && dice_.OneIn(2)) {
    value = dice_.Pick(dictionary_.ids);
  }
  std::memcpy(place, &value, width);
}

void Mutator::Text(std::string& text) {
  if (dice_.OneIn(6)) return Bytes(text);
  std::vector<std::string> lines = absl::StrSplit(text, '\n');
  const size_t at = dice_.Below(lines.size());
  std::string& line = lines[at];
  const std::string& other = dice_.Pick(dictionary_.lines);
  switch (dice_.Below(10)) {
    case 0:
      Rearrange(lines);
      break;
    case 1:
      lines.insert(lines.begin() + at, other);
      break;
    case 2:
      line.resize(dice_.Below(line.size() + 1));
      line += other.substr(dice_.Below(other.size() + 1));
      break;
    case 3:
      line.insert(dice_.Below(line.size() + 1), dice_.Pick(kOddTexts));
      break;
    default:
      Token(line);
  }
  text = absl::StrJoin(lines, "\n");
}

void Mutator::Token(std::string& line) {
  static const std::vector<std::string> kNumbers =
      absl::StrSplit(std::string(kOddNumbers), ' ');
  const auto tokens = TokensIn(line);
  if (tokens.empty()) {
    line += dice_.Pick(dictionary_.words);
    return;
  }
  const auto is_number = [&line](const std::pair<size_t, size_t>& token) {
    return std::isdigit(static_cast<unsigned char>(line[token.first])) != 0;
  };
  auto token = dice_.Pick(tokens);
  // Numbers are fewer than words, and lead to more.
  for (int tries = 0; tries < 2 && !is_number(token); ++tries) {
    token = dice_.Pick(tokens);
  }
  std::string next =
      dice_.Pick(is_number(token) ? kNumbers : dictionary_.words);
  if (dice_.OneIn(8)) next = dice_.Pick(kOddTexts);
  if (is_number(token) || dice_.OneIn(2)) {
    line.replace(token.first, token.second, next);
  } else {
    // Such as both tags of an XML element.
    line = absl::StrReplaceAll(
        line, {{line.substr(token.first, token.second), next}});
  }
}

}  // namespace retake::fuzz
