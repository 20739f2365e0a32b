#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <span>
#include <string>
#include <vector>

#include "common/exit_code.h"
#include "common/status.h"
#include "common/text.h"
#include "editor_client/cli/command_line.h"
#include "editor_client/cli/commands/topics.h"

namespace retake::cli {
namespace {

// What shells report for a program that Ctrl-C ended.
constexpr int kExitInterrupted = 128 + SIGINT;

absl::Status Print(const std::string& text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) == text.size() &&
      std::fflush(stdout) == 0) {
    return absl::OkStatus();
  }
  return BadInput("cannot write the output: {}", std::strerror(errno));
}

// Returns whether a check failed.
absl::StatusOr<bool> RunCommandLine(std::span<const char* const> words) {
  const std::vector<Topic> topics = AllTopics();
  ASSIGN_OR_RETURN(const Invocation invocation,
                   ParseCommandLine(words, topics, RETAKE_VERSION));
  if (invocation.command == nullptr) {
    RETURN_IF_ERROR(Print(invocation.answer));
    return false;
  }
  Context context(invocation.options);
  ASSIGN_OR_RETURN(const Output output,
                   invocation.command->run(invocation.arguments, context));
  RETURN_IF_ERROR(Print(invocation.json ? output.json + "\n" : output.text));
  return output.check_failed;
}

}  // namespace
}  // namespace retake::cli

int main(int argc, char** argv) {
  const auto failed = retake::cli::RunCommandLine({argv, argv + argc});
  if (failed.ok())
    return *failed ? retake::kExitCheckFailed : retake::kExitDone;
  const absl::Status& outcome = failed.status();
  fmt::print(stderr, "retake: {}\n",
             retake::Printable(retake::MessageOf(outcome)));
  return absl::IsCancelled(outcome) ? retake::cli::kExitInterrupted
                                    : retake::ExitCodeFor(outcome);
}
