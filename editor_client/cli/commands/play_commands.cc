#include "common/status.h"
#include "editor_client/cli/commands/building_blocks.h"
#include "editor_client/cli/commands/topics.h"
#include "editor_client/cli/output/progress.h"
#include "editor_client/cli/output/status_view.h"

namespace retake::cli {
namespace {

Result SetMode(const Arguments& arguments, Context& context) {
  ASSIGN_OR_RETURN(const auto mode, arguments.Choice<v1::Mode>("MODE", "mode"));
  ASSIGN_OR_RETURN(const auto server, context.Connect());
  return ShowStatus(server.SetMode(mode));
}

Result Run(const Arguments& arguments, Context& context) {
  ASSIGN_OR_RETURN(const Tick ticks, context.Time(arguments.Text("TIME")));
  ASSIGN_OR_RETURN(const auto server, context.Connect());
  return ShowStatus(
      WithProgress("Recording", [&](const client::OnProgress& progress) {
        return server.Run(ticks, progress);
      }));
}

Result Seek(const Arguments& arguments, Context& context) {
  ASSIGN_OR_RETURN(const Tick tick, context.Time(arguments.Text("TIME")));
  ASSIGN_OR_RETURN(const auto server, context.Connect());
  ASSIGN_OR_RETURN(const v1::Snapshot snapshot, server.Seek(tick));
  return ShowStatus(snapshot.status());
}

}  // namespace

Topic PlayCommands() {
  const Parameter time =
      Positional("TIME", "Ticks (450) or a clock time (0:45)");
  const std::string modes = fmt::format(
      "One of {}", fmt::join(ChoiceNames(*v1::Mode_descriptor()), ", "));
  return {
      "Playing",
      {
          StatusCommand("status",
                        "Show the mode, the playhead and the timeline",
                        &client::Client::GetStatus),
          {"mode",
           "Change the mode; leaving design starts a new take",
           {Positional("MODE", modes)},
           SetMode},
          {"run", "Record for a time at full speed, then pause", {time}, Run},
          StatusCommand("step", "Go one tick on", &client::Client::Step),
          {"seek", "Move the playhead", {time}, Seek},
      }};
}

}  // namespace retake::cli
