#include "sim_server/replay/tool.h"

#include <CLI/CLI.hpp>
#include <iostream>

#include "common/completion/completion.h"
#include "common/exit_code.h"
#include "common/status.h"
#include "common/text.h"
#include "sim_server/game/remote/remote_game.h"
#include "sim_server/replay/child/game_info.h"
#include "sim_server/replay/commands/commands.h"

namespace retake {
namespace {

absl::StatusOr<int> RunChosenCommand(int argc, char** argv,
                                     const GameMaker& make_game) {
  CLI::App app(
      "Checks, cuts down and reports on Retake replays. Needs no server or "
      "display.",
      "retake-replay");
  app.set_version_flag("--version", "retake-replay " RETAKE_VERSION);
  app.footer(
      "Exit codes: 0 all passed; 1 a check failed; 2 bad usage or input.");
  ToolContext context = {.make_game = make_game};
  app.add_flag("--json", context.json, "Print one JSON object");
  GameCommand game;
  app.add_option(
         "--game", game.text,
         "A game to run in another process, in place of the built-in one")
      ->type_name("COMMAND")
      ->check([](const std::string& text) {
        return text.empty() ? "takes a command" : "";
      });
  app.add_option("--game-timeout", game.timeout_seconds,
                 fmt::format("Silence after which it has hung; by default, {}",
                             game.timeout_seconds))
      ->type_name("SECONDS")
      ->check(CLI::Range(1, 86'400).description(""));
  app.require_subcommand(0, 1);

  CommandTable commands(app);
  AddCheckingCommands(commands);
  AddRewritingCommands(commands);
  AddFileCommands(commands);
  AddClipCommand(commands);
  AddSelftestCommand(commands);
  AddCheckGameCommand(commands);
  completion::AddCommand(app);
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    return app.exit(request);
  } catch (const CLI::ParseError& error) {
    return BadInput("{}; see --help", error.what());
  }
  if (!commands.chosen()) {
    return BadInput("name a command, as in 'retake-replay verify FILE'");
  }
  if (!game.text.empty()) {
    context.make_game = [&game] { return StartGame(game); };
    context.game_is_process = true;
    // Or else every file would be blamed for it.
    RETURN_IF_ERROR(AskGameInfo(context.make_game).status());
  }
  ASSIGN_OR_RETURN(const int code, commands.chosen()(context));
  if (!std::cout.flush()) return BadInput("cannot write to standard output");
  return code;
}

}  // namespace

int RunReplayTool(int argc, char** argv, const GameMaker& make_game) {
  const absl::StatusOr<int> code = RunChosenCommand(argc, argv, make_game);
  if (code.ok()) return *code;
  std::cerr << "retake-replay: " << Printable(MessageOf(code.status())) << '\n';
  return ExitCodeFor(code.status());
}

}  // namespace retake
