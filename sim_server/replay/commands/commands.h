#ifndef SIM_SERVER_REPLAY_COMMANDS_COMMANDS_H_
#define SIM_SERVER_REPLAY_COMMANDS_COMMANDS_H_

#include <CLI/CLI.hpp>
#include <functional>
#include <string>

#include "sim_server/game/game_maker.h"
#include "sim_server/replay/child/child_pool.h"

namespace retake {

// What every command is given.
struct ToolContext {
  GameMaker make_game;
  bool json = false;
  // Whether each game that is made is a process of its own.
  bool game_is_process = false;
};

// The commands of retake-replay, and the one that the command line chose.
class CommandTable {
 public:
  // Gives the exit code, or an error for the tool to print.
  using Action = std::function<absl::StatusOr<int>(const ToolContext&)>;

  explicit CommandTable(CLI::App& app) : app_(app) {}

  // The tool's own options, such as --json, may follow any command.
  CLI::App& Add(const std::string& name, const std::string& meaning,
                Action action) {
    return *app_.add_subcommand(name, meaning)
                ->fallthrough()
                ->callback([this, run = std::move(action)] { chosen_ = run; });
  }

  const Action& chosen() const { return chosen_; }

 private:
  CLI::App& app_;
  Action chosen_;
};

// --jobs, --timeout and --memory.
void AddChildOptions(CLI::App& command, ChildOptions& options);

// verify, test and merge.
void AddCheckingCommands(CommandTable& table);
// expect, shrink and rebaseline.
void AddRewritingCommands(CommandTable& table);
// info, diff, dump and pack.
void AddFileCommands(CommandTable& table);
void AddClipCommand(CommandTable& table);
void AddSelftestCommand(CommandTable& table);
void AddCheckGameCommand(CommandTable& table);

}  // namespace retake

#endif  // SIM_SERVER_REPLAY_COMMANDS_COMMANDS_H_
