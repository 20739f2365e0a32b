#include <string>
#include <vector>

#include "common/json/writer.h"
#include "common/status.h"
#include "common/text.h"
#include "editor_client/cli/commands/backup_command.h"
#include "editor_client/cli/commands/topics.h"
#include "editor_client/cli/output/json_object.h"
#include "editor_client/cli/output/member_view.h"
#include "editor_client/cli/output/table.h"
#include "editor_client/client/local_server.h"

namespace retake::cli {
namespace {

Output ShowSessions(const v1::SessionList& list, const Context& context,
                    const std::string& done = "") {
  Table table(
      {{""}, {"Session"}, {"Scenario"}, {"Mode"}, {"Changed"}, {"Here"}});
  for (const v1::SessionList::Summary& session : list.sessions()) {
    table.AddRow(
        {session.name() == context.options().session ? "*" : "", session.name(),
         (session.scenario().empty() ? "Untitled" : session.scenario()) +
             (session.dirty() ? " (unsaved)" : ""),
         EnumName(session.mode()),
         session.changed_ms() == 0 ? "" : DateAndTime(session.changed_ms()),
         fmt::format("{}", fmt::join(session.users(), ", "))});
  }
  return {
      done +
          (list.sessions().empty()
               ? "No sessions yet. `retake new` or `retake open` starts one.\n"
               : table.ToString()),
      JsonOf(list)};
}

Result ListSessions(const Arguments& /*arguments*/, Context& context) {
  ASSIGN_OR_RETURN(const auto server, context.Connect());
  ASSIGN_OR_RETURN(const v1::SessionList list, server.ListSessions());
  return ShowSessions(list, context);
}

Result NameSessions(const Arguments& /*arguments*/, Context& context) {
  ASSIGN_OR_RETURN(const auto server, context.Connect());
  ASSIGN_OR_RETURN(const v1::SessionList list, server.ListSessions());
  std::vector<std::string> names;
  for (const v1::SessionList::Summary& session : list.sessions())
    names.push_back(JsonString(session.name()));
  return Output{ShowSessions(list, context).text,
                JsonObject().Json("sessions", JsonArray(names)).Finish()};
}

Result CopySession(const Arguments& arguments, Context& context) {
  const bool named = arguments.Has("COPY");
  const std::string from =
      named ? arguments.Text("NAME") : context.options().session;
  const std::string to = arguments.Text(named ? "COPY" : "NAME");
  ASSIGN_OR_RETURN(const auto server, context.Connect());
  ASSIGN_OR_RETURN(const v1::SessionList list, server.CopySession(from, to));
  return ShowSessions(
      list, context,
      fmt::format("Copied {} to {}.\n", Quoted(from), Quoted(to)));
}

Result DeleteSession(const Arguments& arguments, Context& context) {
  const std::string name = arguments.Text("NAME");
  ASSIGN_OR_RETURN(const auto server, context.Connect());
  ASSIGN_OR_RETURN(const v1::SessionList list,
                   server.DeleteSession(name, arguments.Has("--force")));
  return ShowSessions(list, context,
                      fmt::format("Deleted {}.\n", Quoted(name)));
}

Result StopServer(const Arguments& /*arguments*/, Context& context) {
  if (!context.options().address.empty()) {
    return BadInput(
        "this stops only your local server, but --server or RETAKE_SERVER "
        "names one; stop that with Ctrl-C or SIGTERM");
  }
  ASSIGN_OR_RETURN(const bool stopped,
                   client::StopLocalServer(context.options().game));
  return Output{
      stopped ? "Stopped the local server. Its sessions are kept.\n"
              : "The local server was not running.\n",
      JsonObject().Json("stopped", stopped ? "true" : "false").Finish()};
}

}  // namespace

Topic ServerCommands() {
  return {
      "The server",
      {
          {"session", "List, copy and delete the server's sessions", {}},
          {"session list", "List them, with who is in each", {}, ListSessions},
          {"session copy",
           "Copy one, with its takes, history and log",
           {Positional("NAME",
                       "The session to copy; if given alone, the name for a "
                       "copy of the current one"),
            Optional(Positional("COPY", "The copy's name"))},
           CopySession},
          {"session delete",
           "Delete one for good",
           {Positional("NAME", "The session"),
            Flag("--force",
                 "Even if it has unsaved work, or others are in it")},
           DeleteSession},
          {"sessions",
           "Like `session list`; in JSON, only the names",
           {},
           NameSessions},
          {"server", "Back the server up, or stop your local one", {}},
          BackupCommand(),
          {"server stop",
           "Shut your local server down; the next command starts it again",
           {},
           StopServer},
      }};
}

}  // namespace retake::cli
