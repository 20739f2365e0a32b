#include <string>

#include "common/status.h"
#include "editor_client/cli/commands/building_blocks.h"
#include "editor_client/cli/commands/topics.h"
#include "editor_client/cli/output/json_object.h"
#include "editor_client/cli/output/progress.h"
#include "editor_client/cli/output/status_view.h"
#include "editor_client/cli/output/table.h"

namespace retake::cli {
namespace {

Result Resimulate(const Arguments& arguments, Context& context) {
  v1::ResimulateRequest request;
  request.set_manual(arguments.Has("--manual"));
  if (arguments.Has("--from")) {
    ASSIGN_OR_RETURN(const Tick from, context.Time(arguments.Text("--from")));
    request.set_from_tick(from);
  }
  ASSIGN_OR_RETURN(const auto server, context.Connect());
  return ShowStatus(
      WithProgress("Re-simulating", [&](const client::OnProgress& progress) {
        return server.Resimulate(request, progress);
      }));
}

Result ListTakes(const Arguments& /*arguments*/, Context& context) {
  constexpr size_t kCells = 30;
  ASSIGN_OR_RETURN(const auto server, context.Connect());
  ASSIGN_OR_RETURN(const v1::SessionStatus status, server.GetStatus());
  ASSIGN_OR_RETURN(const v1::TakeList list, server.ListTakes());
  if (list.takes().empty())
    return Output{"No takes yet. `retake mode paused` starts one.\n",
                  JsonOf(list)};
  Table table(
      {{""}, {"Take"}, {"Length", true}, {"Ticks", true}, {"Timeline"}});
  for (const v1::TakeSummary& take : list.takes()) {
    table.AddRow({take.current() ? "*" : "", take.name(),
                  ClockTime(take.end_tick(), status.tick_ms()),
                  std::to_string(take.end_tick()),
                  fmt::format("[{}]", TimelineCells(take.ranges(), kCells))});
  }
  return Output{table.ToString(), JsonOf(list)};
}

Result SwitchTake(const Arguments& arguments, Context& context) {
  ASSIGN_OR_RETURN(const auto server, context.Connect());
  return ShowStatus(server.SwitchTake(arguments.Text("NAME")));
}

}  // namespace

Topic TimelineCommands() {
  return {"The timeline",
          {
              {"resimulate",
               "Replace doubtful states by simulating them again",
               {Optional(
                    Option("--from", "TIME",
                           "Accept the state at this time, and go on from it")),
                Flag("--manual", "Fork a new take there, to play by hand")},
               Resimulate},
              StatusCommand("accept", "Mark invalid states acceptable",
                            &client::Client::Accept),
              {"take", "List the play-tests, and switch between them", {}},
              {"take list", "List the takes", {}, ListTakes},
              {"take switch",
               "Show another take, paused",
               {Positional("NAME", "The take's name")},
               SwitchTake},
          }};
}

}  // namespace retake::cli
