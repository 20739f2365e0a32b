#ifndef EDITOR_CLIENT_CLI_COMMAND_LINE_H_
#define EDITOR_CLIENT_CLI_COMMAND_LINE_H_

#include <span>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "editor_client/cli/command.h"
#include "editor_client/client/client.h"

namespace retake::cli {

// What the user asked for.
struct Invocation {
  // Null if they asked for help or the version, which is then in `answer`.
  const Command* command = nullptr;
  std::string answer;
  Arguments arguments;
  client::ClientOptions options;
  bool json = false;
};

// `words` is main's argv. The result points into `topics`.
absl::StatusOr<Invocation> ParseCommandLine(std::span<const char* const> words,
                                            std::span<const Topic> topics,
                                            std::string_view version);

}  // namespace retake::cli

#endif  // EDITOR_CLIENT_CLI_COMMAND_LINE_H_
