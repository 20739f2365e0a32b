#ifndef EDITOR_CLIENT_CLI_OUTPUT_TERMINAL_H_
#define EDITOR_CLIENT_CLI_OUTPUT_TERMINAL_H_

#include <cstddef>
#include <string>
#include <string_view>

namespace retake::cli {

// The values are ANSI's.
enum class Ink { kBold = 1, kRed = 31, kGreen = 32, kAmber = 33 };

// `text` in colour if standard output is a terminal that wants it.
std::string Inked(Ink ink, std::string_view text);

// Whether a file descriptor is a terminal that understands escape sequences.
bool IsCapableTerminal(int descriptor);

// The width of the terminal behind a file descriptor, or a usual one.
size_t TerminalColumns(int descriptor);

}  // namespace retake::cli

#endif  // EDITOR_CLIENT_CLI_OUTPUT_TERMINAL_H_
