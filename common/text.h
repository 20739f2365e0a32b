#ifndef COMMON_TEXT_H_
#define COMMON_TEXT_H_

#include <span>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"

namespace retake {

bool IsUtf8(std::string_view text);

// Turns a text file in UTF-8 or UTF-16, with or without a byte-order mark,
// into plain UTF-8.
absl::StatusOr<std::string> DecodeText(std::string_view bytes);

// Makes a user's text safe for one line of a terminal or log: control
// characters and broken UTF-8 become visible escapes.
std::string Printable(std::string_view text);

// `text` in quotes for a message, shortened if it is long.
std::string Quoted(std::string_view text);

// Ends a message about an unknown name: "; did you mean 'x'?" if one of
// `known` is close to `name`, otherwise a list of them, if it is short.
std::string Suggestion(std::string_view name,
                       std::span<const std::string> known);

// "1 entity", "2 entities".
std::string Counted(size_t count, std::string_view one, std::string_view many);

}  // namespace retake

#endif  // COMMON_TEXT_H_
