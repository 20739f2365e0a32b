#include <string>

#include "common/files.h"
#include "common/status.h"
#include "editor_client/cli/commands/building_blocks.h"
#include "editor_client/cli/commands/topics.h"
#include "editor_client/cli/output/status_view.h"

namespace retake::cli {
namespace {

auto Recoverer(bool reload, std::string_view done) {
  return [=](const Arguments& /*arguments*/, Context& context) -> Result {
    ASSIGN_OR_RETURN(const auto server, context.Connect());
    return ShowStatus(server.Recover(reload), done);
  };
}

// The copy does not count as saved, so `reload` still goes back to the last one
// that did.
Result Rescue(const Arguments& arguments, Context& context) {
  const std::string path = arguments.Text("FILE");
  RETURN_IF_ERROR(CheckEnding(path, ".json"));
  ASSIGN_OR_RETURN(const auto server, context.Connect());
  ASSIGN_OR_RETURN(const auto file, server.Save());
  RETURN_IF_ERROR(WriteFile(path, file.content));
  return ShowWritten("rescue copy", path, file.content.size());
}

}  // namespace

Topic RecoveryCommands() {
  return {
      "Playing",
      {
          {"recover", "Get out of recovery, after a Stop that failed", {}},
          {"recover retry",
           "Try to stop again",
           {},
           Recoverer(false, "Recovered.")},
          {"recover reload",
           "Go back to the last opened or saved scenario; `undo` reverts this",
           {},
           Recoverer(true, "Reloaded the scenario.")},
          {"recover rescue",
           "Write a copy of the scenario as it is now",
           {Path(Positional("FILE", "Where to write it (.json)"))},
           Rescue},
      }};
}

}  // namespace retake::cli
