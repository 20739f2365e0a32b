#include <optional>
#include <string>
#include <vector>

#include "absl/strings/ascii.h"
#include "common/json/writer.h"
#include "common/status.h"
#include "common/text.h"
#include "editor_client/cli/commands/topics.h"
#include "editor_client/cli/output/progress.h"
#include "editor_client/cli/output/status_view.h"

namespace retake::cli {
namespace {

absl::StatusOr<v1::Pace> ReadPace(const Arguments& arguments) {
  v1::Pace pace;
  pace.set_backwards(arguments.Has("--backwards"));
  if (!arguments.Has("--speed")) return pace;
  const std::string text = absl::AsciiStrToLower(arguments.Text("--speed"));
  pace.set_fastest(text == "max");
  if (pace.fastest()) return pace;
  const bool fraction = text.starts_with("1/");
  const double number =
      FiniteNumber(fraction ? text.substr(2) : text).value_or(0);
  if (number <= 0) {
    return BadInput(
        "--speed needs a number from 0.125 to 1024, a fraction such as 1/8, or "
        "max, not {}",
        Quoted(arguments.Text("--speed")));
  }
  pace.set_speed(fraction ? 1 / number : number);
  return pace;
}

Result SetMode(const Arguments& arguments, Context& context) {
  ASSIGN_OR_RETURN(const auto mode, arguments.Choice<v1::Mode>("MODE", "mode"));
  if (mode != v1::MODE_PLAYBACK &&
      (arguments.Has("--speed") || arguments.Has("--backwards")))
    return BadInput("--speed and --backwards are for `retake mode playback`");
  ASSIGN_OR_RETURN(const v1::Pace pace, ReadPace(arguments));
  ASSIGN_OR_RETURN(const auto server, context.Connect());
  return ShowStatus(server.SetMode(mode, pace));
}

Result Run(const Arguments& arguments, Context& context) {
  ASSIGN_OR_RETURN(const Tick ticks, context.Duration(arguments.Text("TIME")));
  ASSIGN_OR_RETURN(const auto server, context.Connect());
  return ShowStatus(
      WithProgress("Recording", [&](const client::OnProgress& progress) {
        return server.Run(ticks, progress);
      }));
}

Result Step(const Arguments& arguments, Context& context) {
  ASSIGN_OR_RETURN(const auto server, context.Connect());
  if (!arguments.Has("--back")) return ShowStatus(server.Step());
  ASSIGN_OR_RETURN(const v1::SessionStatus status, server.GetStatus());
  if (!IsTesting(status))
    return Refused("there is no test to step through in {} mode",
                   EnumName(status.mode()));
  if (status.tick() == 0) return Refused("the playhead is at the start");
  const client::Client pinned = server.InEpoch(status.epoch());
  ASSIGN_OR_RETURN(const v1::Snapshot snapshot,
                   status.detached() ? pinned.SeekPrivately(status.tick() - 1)
                                     : pinned.Seek(status.tick() - 1));
  return ShowStatus(snapshot.status());
}

Result Seek(const Arguments& arguments, Context& context) {
  ASSIGN_OR_RETURN(const Tick tick, context.Time(arguments.Text("TIME")));
  ASSIGN_OR_RETURN(const auto server, context.Connect());
  ASSIGN_OR_RETURN(const v1::Snapshot snapshot, arguments.Has("--private")
                                                    ? server.SeekPrivately(tick)
                                                    : server.Seek(tick));
  return ShowStatus(snapshot.status());
}

Result FollowShared(const Arguments& /*arguments*/, Context& context) {
  ASSIGN_OR_RETURN(const auto server, context.Connect());
  ASSIGN_OR_RETURN(const v1::Snapshot snapshot,
                   server.SeekPrivately(std::nullopt));
  return ShowStatus(snapshot.status());
}

Result ShowStatusAndActions(const Arguments& arguments, Context& context) {
  ASSIGN_OR_RETURN(const auto server, context.Connect());
  ASSIGN_OR_RETURN(const v1::SessionStatus status, server.GetStatus());
  ASSIGN_OR_RETURN(Output output, ShowStatus(status));
  output.text += ActionLines(status, arguments.Has("--actions"));
  return output;
}

}  // namespace

Topic PlayCommands() {
  const Parameter time =
      Positional("TIME", "Ticks (450) or a clock time (0:45)");
  std::vector<std::string> choices = ChoiceNames(*v1::Mode_descriptor());
  std::erase(choices, EnumName(v1::MODE_RECOVERY));
  const std::string modes = fmt::format("One of {}", fmt::join(choices, ", "));
  return {
      "Playing",
      {
          {"status",
           "Show the mode, the playhead and the timeline",
           {Flag("--actions",
                 "List what you can do now, and why not the rest")},
           ShowStatusAndActions},
          {"mode",
           "Change the mode; leaving design starts a new take",
           {Positional("MODE", modes),
            Optional(
                Option("--speed", "SPEED",
                       "Of playback: 0.125 to 1024, 1/8 or max (default 1)")),
            Flag("--backwards", "Play back towards the start")},
           SetMode},
          {"run", "Record for a time at full speed, then pause", {time}, Run},
          {"step",
           "Go one tick on, or back",
           {Flag("--back", "Go one tick back")},
           Step},
          {"seek",
           "Move the playhead",
           {Positional("TIME", "A tick (450), a clock time (0:45) or a marker"),
            Flag("--private",
                 "Move a playhead of your own, and leave the others be")},
           Seek},
          {"follow",
           "Return from a private playhead to the shared one",
           {},
           FollowShared},
      }};
}

}  // namespace retake::cli
