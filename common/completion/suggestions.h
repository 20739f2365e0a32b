#ifndef COMMON_COMPLETION_SUGGESTIONS_H_
#define COMMON_COMPLETION_SUGGESTIONS_H_

#include <span>
#include <string>
#include <string_view>

#include "common/completion/command_tree.h"

namespace retake::completion {

// Reads what a value may be from how the help shows it. A `placeholder` such as
// FILE or DIR means a path. Choices are a placeholder such as "on|off", or a
// `help` that starts with "One of a, b" or with "a, b or c".
Value ValueFromHelp(std::string_view placeholder, std::string_view help);

// What the last of `words` may become; the program's name is not among them.
// The first line is "files", "folders" or "words". Each other line is a word,
// a tab and its meaning. For "--option=va", the words are whole values.
std::string Suggest(const Command& program, std::span<const std::string> words);

}  // namespace retake::completion

#endif  // COMMON_COMPLETION_SUGGESTIONS_H_
