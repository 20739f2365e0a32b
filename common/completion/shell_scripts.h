#ifndef COMMON_COMPLETION_SHELL_SCRIPTS_H_
#define COMMON_COMPLETION_SHELL_SCRIPTS_H_

#include <optional>
#include <string>
#include <string_view>

namespace retake::completion {

// The script that makes `shell` ask `program` for suggestions, if it is bash,
// zsh or fish.
std::optional<std::string> ShellScript(std::string_view shell,
                                       const std::string& program);

}  // namespace retake::completion

#endif  // COMMON_COMPLETION_SHELL_SCRIPTS_H_
