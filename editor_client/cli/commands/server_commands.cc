#include <string>

#include "common/status.h"
#include "editor_client/cli/commands/topics.h"
#include "editor_client/cli/output/json_object.h"
#include "editor_client/cli/output/table.h"
#include "editor_client/client/local_server.h"

namespace retake::cli {
namespace {

Result ListSessions(const Arguments& /*arguments*/, Context& context) {
  ASSIGN_OR_RETURN(const auto server, context.Connect());
  ASSIGN_OR_RETURN(const v1::SessionList list, server.ListSessions());
  if (list.sessions().empty())
    return Output{
        "No sessions yet. `retake new` or `retake open` starts one.\n",
        JsonOf(list)};
  Table table({{""}, {"Session"}});
  for (const std::string& name : list.sessions()) {
    table.AddRow({name == context.options().session ? "*" : "", name});
  }
  return Output{table.ToString(), JsonOf(list)};
}

Result StopServer(const Arguments& /*arguments*/, Context& context) {
  if (!context.options().address.empty()) {
    return BadInput(
        "this stops only your local server, but --server or RETAKE_SERVER "
        "names one; stop that with Ctrl-C or SIGTERM");
  }
  ASSIGN_OR_RETURN(const bool stopped, client::StopLocalServer());
  return Output{
      stopped ? "Stopped the local server. Its sessions are kept.\n"
              : "The local server was not running.\n",
      JsonObject().Json("stopped", stopped ? "true" : "false").Finish()};
}

}  // namespace

Topic ServerCommands() {
  return {"The server",
          {
              {"sessions", "List the server's sessions", {}, ListSessions},
              {"server", "Look after your local server", {}},
              {"server stop",
               "Shut it down; the next command starts it again",
               {},
               StopServer},
          }};
}

}  // namespace retake::cli
