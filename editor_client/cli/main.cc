#include <algorithm>
#include <csignal>
#include <cstdio>
#include <span>
#include <string>
#include <vector>

#include "absl/strings/ascii.h"
#include "common/error_detail.h"
#include "common/exit_code.h"
#include "common/status.h"
#include "common/text.h"
#include "editor_client/cli/command_line.h"
#include "editor_client/cli/commands/declared_orders.h"
#include "editor_client/cli/commands/topics.h"
#include "editor_client/cli/output/json_object.h"

namespace retake::cli {
namespace {

// What shells report for a program that Ctrl-C ended.
constexpr int kExitInterrupted = 128 + SIGINT;

// Returns whether a check failed.
absl::StatusOr<bool> RunCommandLine(std::span<const char* const> words) {
  std::vector<Topic> topics = AllTopics();
  RETURN_IF_ERROR(AddDeclaredOrders(words, topics));
  ASSIGN_OR_RETURN(const Invocation invocation,
                   ParseCommandLine(words, topics, RETAKE_VERSION));
  Context context(invocation.options, invocation.json);
  if (invocation.command == nullptr) {
    RETURN_IF_ERROR(context.Show({invocation.answer, ""}));
    return false;
  }
  ASSIGN_OR_RETURN(const Output output,
                   invocation.command->run(invocation.arguments, context));
  RETURN_IF_ERROR(context.Show(output));
  return output.check_failed;
}

std::string ErrorJson(const absl::Status& error) {
  const std::string facts =
      JsonObject()
          .Text("code",
                absl::AsciiStrToLower(absl::StatusCodeToString(error.code())))
          .Text("message", MessageOf(error))
          .Json("detail", JsonOf(DetailOf(error)))
          .Finish();
  return JsonObject().Json("error", facts).Finish();
}

int Main(std::span<const char* const> words) {
  const auto failed = RunCommandLine(words);
  if (failed.ok()) return *failed ? kExitCheckFailed : kExitDone;
  const absl::Status& error = failed.status();
  // The command line may be the very thing that could not be read.
  const bool json = std::ranges::count(words, std::string_view("--json")) > 0;
  fmt::print(
      stderr, "{}\n",
      json ? ErrorJson(error) : "retake: " + Printable(MessageOf(error)));
  return absl::IsCancelled(error) ? kExitInterrupted : ExitCodeFor(error);
}

}  // namespace
}  // namespace retake::cli

int main(int argc, char** argv) {
  return retake::cli::Main({argv, argv + argc});
}
