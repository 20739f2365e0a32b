#ifndef COMMON_COMPLETION_COMPLETION_H_
#define COMMON_COMPLETION_COMPLETION_H_

#include <string>
#include <vector>

// NOLINTNEXTLINE(readability-identifier-naming): CLI11's own.
namespace CLI {
class App;
}  // namespace CLI

namespace retake::completion {

// Adds the command `completion SHELL`. Like --version, it ends the parse with a
// CLI::Success, whose answer `program.exit()` prints.
CLI::App& AddCommand(CLI::App& program);

// What a shell's `completion SHELL --suggest` asks about: the words after the
// program's name, of which the last is unfinished.
const std::vector<std::string>& TypedWords();

}  // namespace retake::completion

#endif  // COMMON_COMPLETION_COMPLETION_H_
