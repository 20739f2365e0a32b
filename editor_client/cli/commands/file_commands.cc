#include <algorithm>
#include <cstdio>
#include <optional>
#include <string>
#include <utility>

#include "absl/strings/ascii.h"
#include "common/files.h"
#include "common/status.h"
#include "common/text.h"
#include "editor_client/cli/commands/building_blocks.h"
#include "editor_client/cli/commands/topics.h"
#include "editor_client/cli/output/json_object.h"
#include "editor_client/cli/output/notes_view.h"
#include "editor_client/cli/output/status_view.h"
#include "editor_client/cli/output/table.h"
#include "editor_client/cli/stop_signals.h"

namespace retake::cli {
namespace {

Result OpenSession(v1::OpenRequest request, const Arguments& arguments,
                   Context& context) {
  request.set_force(arguments.Has("--force"));
  ASSIGN_OR_RETURN(const auto server, context.Connect());
  ASSIGN_OR_RETURN(const v1::SessionStatus status,
                   server.Open(std::move(request)));
  if (status.take().empty()) return ShowStatus(status);
  ASSIGN_OR_RETURN(const v1::TakeList takes, server.ListTakes());
  const v1::TakeSummary* take = CurrentTake(takes);
  ASSIGN_OR_RETURN(Output output, ShowStatus(status));
  if (take != nullptr) AppendNotes(*take, output);
  const auto in_doubt = [](const v1::Range& range) {
    return range.status() != v1::TICK_STATUS_VALID;
  };
  if (std::ranges::any_of(status.ranges(), in_doubt)) {
    output.text +=
        "`retake impact` says how the replay plays in today's scenario.\n";
  }
  return output;
}

Result New(const Arguments& arguments, Context& context) {
  uint32_t tiles = 64;
  uint32_t players = 2;
  if (arguments.Has("--tiles")) {
    ASSIGN_OR_RETURN(tiles, arguments.Count("--tiles"));
  }
  if (arguments.Has("--players")) {
    ASSIGN_OR_RETURN(players, arguments.Count("--players"));
  }
  v1::OpenRequest request;
  request.mutable_blank()->set_tiles(tiles);
  request.mutable_blank()->set_players(players);
  return OpenSession(std::move(request), arguments, context);
}

Result Open(const Arguments& arguments, Context& context) {
  if (arguments.Has("FILE") == arguments.Has("--example")) {
    return BadInput(
        "give either a FILE or --example NAME; `retake examples` lists the "
        "names");
  }
  v1::OpenRequest request;
  if (arguments.Has("--replace"))
    request.set_joining(v1::OpenRequest::JOINING_NEVER);
  if (arguments.Has("--as-take")) {
    if (arguments.Has("--replace") || arguments.Has("--force")) {
      return BadInput(
          "--as-take replaces nothing, so it goes with neither --replace nor "
          "--force");
    }
    request.set_joining(v1::OpenRequest::JOINING_ALWAYS);
  }
  if (arguments.Has("--example")) {
    request.set_example(arguments.Text("--example"));
  } else {
    ASSIGN_OR_RETURN(*request.mutable_content(),
                     ReadFile(arguments.Text("FILE")));
    request.set_file_name(Printable(arguments.Text("FILE")));
  }
  return OpenSession(std::move(request), arguments, context);
}

Result Keep(const client::IncomingFile& file, const std::string& path,
            std::string_view noun, const client::Client& server) {
  RETURN_IF_ERROR(server.Keep(file, path));
  return ShowWritten(noun, path, file.content.size());
}

Result Save(const Arguments& arguments, Context& context) {
  RETURN_IF_ERROR(CheckEnding(arguments.Text("FILE"), ".json"));
  ASSIGN_OR_RETURN(const auto server, context.Connect());
  ASSIGN_OR_RETURN(const auto file, server.Save());
  return Keep(file, arguments.Text("FILE"), "scenario", server);
}

absl::StatusOr<std::optional<Tick>> ReadCheckpointInterval(
    const Arguments& arguments, Context& context) {
  if (!arguments.Has("--checkpoints")) return std::nullopt;
  const std::string text = arguments.Text("--checkpoints");
  if (absl::AsciiStrToLower(text) == "none") return Tick{0};
  const absl::StatusOr<Tick> interval = context.Duration(text);
  if (absl::IsInvalidArgument(interval.status()))
    return At("--checkpoints", interval.status());
  RETURN_IF_ERROR(interval.status());
  return *interval;
}

Result ExportWhilePlayed(v1::ExportRequest request, const std::string& path,
                         const client::Client& server) {
  const StopSignals signals;
  ASSIGN_OR_RETURN(const v1::SessionStatus status, server.GetStatus());
  if (status.mode() == v1::MODE_DESIGN)
    fmt::print(stderr, "Waiting for a test to start.\n");
  ASSIGN_OR_RETURN(
      const client::FollowedTake followed,
      server.FollowTake(std::move(request), path, signals.token(), [&path] {
        fmt::print(
            stderr,
            "Writing the take to {} as it is played. Ctrl-C ends the replay.\n",
            Printable(path));
      }));
  Output output = ShowWritten("replay", path, followed.bytes);
  output.text += fmt::format(
      "It ends at {}{}.\n", ClockAndTick(followed.end_tick, followed.tick_ms),
      followed.reason.empty() ? "" : ", since " + Printable(followed.reason));
  output.json = JsonObject(output.json)
                    .Number("end_tick", followed.end_tick)
                    .Text("reason", followed.reason)
                    .Finish();
  return output;
}

Result ExportReplay(const Arguments& arguments, Context& context) {
  const std::string path = arguments.Text("FILE");
  RETURN_IF_ERROR(CheckEnding(path, ".retake"));
  ASSIGN_OR_RETURN(const std::optional<Tick> interval,
                   ReadCheckpointInterval(arguments, context));
  ASSIGN_OR_RETURN(const auto server, context.Connect());
  if (arguments.Has("--follow")) {
    v1::ExportRequest request;
    request.set_resimulate(arguments.Has("--resimulate"));
    if (interval) request.set_checkpoint_interval(*interval);
    return ExportWhilePlayed(std::move(request), path, server);
  }
  ASSIGN_OR_RETURN(const auto file,
                   server.Export(arguments.Has("--resimulate"), interval));
  return Keep(file, path, "replay", server);
}

Result SaveGame(const Arguments& arguments, Context& context) {
  RETURN_IF_ERROR(CheckEnding(arguments.Text("FILE"), ".retake"));
  ASSIGN_OR_RETURN(const auto server, context.Connect());
  ASSIGN_OR_RETURN(const auto file,
                   server.SaveGame(arguments.Has("--resimulate")));
  return Keep(file, arguments.Text("FILE"), "saved game", server);
}

Result ListExamples(const Arguments& /*arguments*/, Context& context) {
  ASSIGN_OR_RETURN(const auto server, context.Connect());
  ASSIGN_OR_RETURN(const v1::GameInfo game, server.DescribeGame());
  Table table({{"Example"}, {"About"}});
  std::vector<std::string> examples;
  for (const v1::Example& example : game.examples()) {
    table.AddRow({example.name(), example.summary()});
    examples.push_back(JsonOf(example));
  }
  return Output{table.ToString(),
                JsonObject().Json("examples", JsonArray(examples)).Finish()};
}

}  // namespace

Topic FileCommands() {
  const Parameter force =
      Flag("--force", "Replace the session even if it has unsaved work");
  return {
      "Scenarios and replays",
      {
          {"new",
           "Start the session on flat, empty land",
           {Optional(Option("--tiles", "N",
                            "Length of a side, in tiles of 4 m (default 64)")),
            Optional(Option("--players", "N",
                            "Number of players, all enemies (default 2)")),
            force},
           New},
          {"open",
           "Open a scenario or an example, or add a replay as a take",
           {Optional(Path(Positional(
                "FILE",
                "A scenario (.json), or a replay or saved game (.retake)"))),
            Optional(Option("--example", "NAME", "One of `retake examples`")),
            Flag("--as-take",
                 "Add the replay as a take, even if it is of another scenario"),
            Flag("--replace",
                 "Replace the session, even if the replay is of its scenario"),
            force},
           Open},
          {"examples",
           "List the scenarios that come with the game",
           {},
           ListExamples},
          {"save",
           "Write the scenario to a file",
           {Path(Positional("FILE", "Where to write it (.json)"))},
           Save},
          {"export",
           "Write the current take as a replay",
           {Path(Positional("FILE", "Where to write it (.retake)")),
            Flag("--resimulate",
                 "Re-simulate first, if the take is not wholly valid"),
            Optional(Option("--checkpoints", "TIME",
                            "The time between the states that go into the "
                            "file, or none (default: up to 16 states)")),
            Flag("--follow",
                 "Go on writing while the take is played, until Ctrl-C")},
           ExportReplay},
          {"save-game",
           "Write the game at the playhead, for `open` to resume",
           {Path(Positional("FILE", "Where to write it (.retake)")),
            Flag("--resimulate",
                 "Re-simulate first, if the state is not valid")},
           SaveGame},
      }};
}

}  // namespace retake::cli
