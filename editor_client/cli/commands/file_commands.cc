#include <string>
#include <utility>

#include "common/files.h"
#include "common/status.h"
#include "common/text.h"
#include "editor_client/cli/commands/building_blocks.h"
#include "editor_client/cli/commands/topics.h"
#include "editor_client/cli/output/json_object.h"
#include "editor_client/cli/output/status_view.h"
#include "editor_client/cli/output/table.h"

namespace retake::cli {
namespace {

Result OpenSession(v1::OpenRequest request, const Arguments& arguments,
                   Context& context) {
  request.set_force(arguments.Has("--force"));
  ASSIGN_OR_RETURN(const auto server, context.Connect());
  return ShowStatus(server.Open(std::move(request)));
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

// Runs a command that writes a take to a file, as `fetch` delivers it.
auto TakeWriter(
    std::string_view noun,
    absl::StatusOr<client::IncomingFile> (client::Client::*fetch)(bool) const) {
  return [noun, fetch](const Arguments& arguments, Context& context) -> Result {
    RETURN_IF_ERROR(CheckEnding(arguments.Text("FILE"), ".retake"));
    ASSIGN_OR_RETURN(const auto server, context.Connect());
    ASSIGN_OR_RETURN(const auto file,
                     (server.*fetch)(arguments.Has("--resimulate")));
    return Keep(file, arguments.Text("FILE"), noun, server);
  };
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
           "Start the session from a scenario, a replay or an example",
           {Optional(Path(Positional(
                "FILE",
                "A scenario (.json), or a replay or saved game (.retake)"))),
            Optional(Option("--example", "NAME", "One of `retake examples`")),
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
                 "Re-simulate first, if the take is not wholly valid")},
           TakeWriter("replay", &client::Client::Export)},
          {"save-game",
           "Write the game at the playhead, for `open` to resume",
           {Path(Positional("FILE", "Where to write it (.retake)")),
            Flag("--resimulate",
                 "Re-simulate first, if the state is not valid")},
           TakeWriter("saved game", &client::Client::SaveGame)},
      }};
}

}  // namespace retake::cli
