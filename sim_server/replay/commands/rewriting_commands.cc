#include <memory>
#include <string>

#include "common/status.h"
#include "sim_server/replay/commands/commands.h"
#include "sim_server/replay/expect/expect_command.h"
#include "sim_server/replay/rebaseline/rebaseline_command.h"
#include "sim_server/replay/shrink/shrink_command.h"

namespace retake {
namespace {

// Shrinking a hang waits this long in every trial that still hangs.
constexpr double kShrinkSecondsPerTick = 20;

void AddExpectCommand(CommandTable& table) {
  const auto options = std::make_shared<ExpectOptions>();
  CLI::App& command = table.Add(
      "expect", "List, add or remove the expectations stored in a replay",
      [options](const ToolContext& context) {
        return RunExpect(*options, context.make_game, context.json);
      });
  command.add_option("file", options->file, "A replay")
      ->type_name("FILE")
      ->required();
  command
      .add_option("expectation", options->add,
                  "To add, such as 'won(1) by 10:00' or 'never dead(hero)'")
      ->type_name("TEXT");
  command
      .add_option("--remove", options->remove,
                  "One to remove, by its text or its number; may be repeated")
      ->type_name("TEXT|N")
      ->allow_extra_args(false);
  AddChildOptions(command, options->children);
}

void AddShrinkCommand(CommandTable& table) {
  const auto options = std::make_shared<ShrinkOptions>();
  CLI::App& command = table.Add(
      "shrink", "Cut a replay down to the inputs that make it fail",
      [options](const ToolContext& context) -> absl::StatusOr<int> {
        if (!(options->plan.budget_seconds > 0)) {
          return BadInput("--budget takes a number of seconds above 0");
        }
        return RunShrink(*options, context.make_game, context.json);
      });
  ShrinkPlan& plan = options->plan;
  command.add_option("file", options->file, "A replay that fails")
      ->type_name("FILE")
      ->required();
  command.add_option("out", options->out, "The replay to write")
      ->type_name("FILE")
      ->required();
  command
      .add_option_function<std::string>(
          "--expect",
          [&plan](const std::string& text) { plan.expectation = text; },
          "The expectation to keep broken; by default, whatever fails")
      ->type_name("TEXT");
  command
      .add_option("--keep", plan.keep,
                  "What must still happen, such as 'fired(ambush)'; may be "
                  "repeated")
      ->type_name("TEXT")
      ->allow_extra_args(false);
  command
      .add_option("--tail", options->tail,
                  "Time to leave after the expectation breaks; by default, " +
                      options->tail)
      ->type_name("TIME");
  command.add_flag("--force", options->force, "Replace a replay that exists");
  command
      .add_option("--budget", plan.budget_seconds,
                  fmt::format("Write the best so far after this long; by "
                              "default, {}",
                              plan.budget_seconds))
      ->type_name("SECONDS");
  plan.children.timeout_seconds = kShrinkSecondsPerTick;
  AddChildOptions(command, plan.children);
}

void AddRebaselineCommand(CommandTable& table) {
  const auto options = std::make_shared<RebaselineOptions>();
  CLI::App& command = table.Add(
      "rebaseline", "Give replays today's hashes, and say what changed",
      [options](const ToolContext& context) {
        return RunRebaseline(*options, context.make_game, context.json);
      });
  command.add_option("paths", options->paths, "Replays, or folders of them")
      ->type_name("FILE|DIR")
      ->required();
  command
      .add_option_function<std::string>(
          "--scenario",
          [&scenario = options->scenario](const std::string& file) {
            scenario = file;
          },
          "Move them onto this revision of their scenario")
      ->type_name("FILE");
  command.add_flag("--dry-run", options->dry_run,
                   "Say what would change, and write nothing");
  command.add_flag("--force", options->force,
                   "Rewrite despite a broken expectation or another scenario");
  command.add_flag("--finish", options->finish,
                   "End a replay that is cut short where it stops");
  AddChildOptions(command, options->children);
}

}  // namespace

void AddRewritingCommands(CommandTable& table) {
  AddExpectCommand(table);
  AddShrinkCommand(table);
  AddRebaselineCommand(table);
}

}  // namespace retake
