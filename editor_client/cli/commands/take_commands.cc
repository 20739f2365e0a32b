#include <string>
#include <utility>

#include "common/status.h"
#include "common/text.h"
#include "editor_client/cli/commands/building_blocks.h"
#include "editor_client/cli/commands/topics.h"
#include "editor_client/cli/output/impact_view.h"
#include "editor_client/cli/output/json_object.h"
#include "editor_client/cli/output/notes_view.h"
#include "editor_client/cli/output/progress.h"
#include "editor_client/cli/output/status_view.h"
#include "editor_client/cli/output/table.h"

namespace retake::cli {
namespace {

Result ListTakes(const Arguments& /*arguments*/, Context& context) {
  constexpr size_t kCells = 30;
  ASSIGN_OR_RETURN(const auto server, context.Connect());
  ASSIGN_OR_RETURN(const v1::SessionStatus status, server.GetStatus());
  ASSIGN_OR_RETURN(const v1::TakeList list, server.ListTakes());
  if (list.takes().empty())
    return Output{"No takes yet. `retake mode paused` starts one.\n",
                  JsonOf(list)};
  Table table({{""},
               {"Take"},
               {"Length", true},
               {"Ticks", true},
               {"Timeline"},
               {"Forked from"},
               {"Note"}});
  for (const v1::TakeSummary& take : list.takes()) {
    table.AddRow(
        {take.current() ? "*" : "", take.name(),
         ClockTime(take.end_tick(), status.tick_ms()),
         std::to_string(take.end_tick()),
         fmt::format("[{}]", TimelineCells(take.ranges(), kCells)),
         take.parent().empty()
             ? ""
             : fmt::format("{} at {}", take.parent(),
                           ClockTime(take.fork_tick(), status.tick_ms())),
         NoteSummary(take)});
  }
  return Output{table.ToString(), JsonOf(list)};
}

Result SwitchTake(const Arguments& arguments, Context& context) {
  ASSIGN_OR_RETURN(const auto server, context.Connect());
  return ShowStatus(server.SwitchTake(arguments.Text("NAME")));
}

Result ForkTake(const Arguments& arguments, Context& context) {
  v1::ForkRequest request;
  request.set_name(arguments.Text("NAME"));
  if (arguments.Has("--at")) {
    ASSIGN_OR_RETURN(const Tick at, context.Time(arguments.Text("--at")));
    request.set_tick(at);
  }
  ASSIGN_OR_RETURN(const auto server, context.Connect());
  return ShowStatus(server.ForkTake(std::move(request)), "Forked the take.");
}

Result RenameTake(const Arguments& arguments, Context& context) {
  const std::string name = arguments.Text("OLD");
  const std::string new_name = arguments.Text("NEW");
  ASSIGN_OR_RETURN(const auto server, context.Connect());
  return ShowStatus(
      server.RenameTake(name, new_name),
      fmt::format("Renamed take {} to {}.", Quoted(name), Quoted(new_name)));
}

Result DeleteTake(const Arguments& arguments, Context& context) {
  const std::string name = arguments.Text("NAME");
  ASSIGN_OR_RETURN(const auto server, context.Connect());
  return ShowStatus(server.DeleteTake(name, arguments.Has("--force")),
                    fmt::format("Deleted take {}.", Quoted(name)));
}

Result CompareTakes(const Arguments& arguments, Context& context) {
  const std::string before = arguments.Text("A");
  const std::string after = arguments.Text("B");
  ASSIGN_OR_RETURN(const auto server, context.Connect());
  ASSIGN_OR_RETURN(
      const v1::Progress last,
      ReportWithProgress("Comparing", [&](const client::OnProgress& progress) {
        return server.CompareTakes(before, after, progress);
      }));
  ASSIGN_OR_RETURN(const v1::ImpactReport report, OnlyReport(last));
  return ShowComparison(report, before, after, last.status().tick_ms());
}

}  // namespace

Topic TakeCommands() {
  const Parameter name = Positional("NAME", "The take's name");
  return {
      "Takes",
      {
          {"take", "List, fork, compare and manage the play-tests", {}},
          {"take list", "List the takes", {}, ListTakes},
          {"take switch", "Show another take, paused", {name}, SwitchTake},
          {"take fork",
           "Start a new take that shares this one's past",
           {Optional(
                Positional("NAME", "Its name (default: the next free number)")),
            Optional(Option("--at", "TIME",
                            "Where it branches off (default: the playhead)"))},
           ForkTake},
          {"take rename",
           "Give a take another name",
           {Positional("OLD", "Its name"), Positional("NEW", "Its new name")},
           RenameTake},
          {"take delete",
           "Delete a take for good",
           {name, Flag("--force", "Even if no file holds its inputs")},
           DeleteTake},
          {"take compare",
           "Say how two takes differ",
           {Positional("A", "The take that the report calls \"before\""),
            Positional("B", "The take that it calls \"now\"")},
           CompareTakes},
      }};
}

}  // namespace retake::cli
