#include "editor_client/cli/commands/game_reload_command.h"

#include "common/status.h"
#include "editor_client/cli/output/impact_view.h"
#include "editor_client/cli/output/progress.h"

namespace retake::cli {

Result ReloadGame(const Arguments& /*arguments*/, Context& context) {
  ASSIGN_OR_RETURN(const auto server, context.Connect());
  ASSIGN_OR_RETURN(const v1::Progress last,
                   ReportWithProgress("Playing the takes with the new build",
                                      [&](const client::OnProgress& progress) {
                                        return server.ReloadGame(progress);
                                      }));
  return ShowReload(last.impact(), last.status());
}

}  // namespace retake::cli
