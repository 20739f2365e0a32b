#include "editor_client/cli/commands/game_info_command.h"
#include "editor_client/cli/commands/game_reload_command.h"
#include "editor_client/cli/commands/topics.h"

namespace retake::cli {

Topic GameCommands() {
  return {
      "The server",
      {
          {"game", "Show what the game declares, or reload it", {}, ShowGame},
          {"game info",
           "Show its abilities, examples, templates, properties and orders",
           {},
           ShowGame},
          {"game reload",
           "Restart a rebuilt game, and say what that changes in each take",
           {},
           ReloadGame},
      }};
}

}  // namespace retake::cli
