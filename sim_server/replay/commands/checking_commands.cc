#include <memory>

#include "sim_server/replay/commands/commands.h"
#include "sim_server/replay/reports/merge_command.h"
#include "sim_server/replay/verify/check_command.h"

namespace retake {
namespace {

void AddReportFileOptions(CLI::App& command, ReportFiles& files) {
  command.add_option("--json-file", files.json, "Write the report as JSON")
      ->type_name("FILE");
  command.add_option("--junit", files.junit, "Write the report as JUnit XML")
      ->type_name("FILE");
  command
      .add_option("--html", files.html,
                  "Write the report as one page, with charts and pictures")
      ->type_name("FILE");
}

// What verify and test have in common.
CLI::App& AddCorpusCommand(
    CommandTable& table, const std::string& name, const std::string& meaning,
    const std::shared_ptr<CheckCommandOptions>& options) {
  CLI::App& command =
      table.Add(name, meaning, [options](const ToolContext& tool) {
        options->json = tool.json;
        return RunCheckCommand(*options, tool.make_game);
      });
  command
      .add_option("replays", options->paths,
                  "Replays, and folders to search for *.retake")
      ->type_name("FILE|DIR")
      ->required();
  command
      .add_option("--expect", options->expectations,
                  "An expectation besides a replay's own; may be repeated")
      ->type_name("TEXT")
      ->allow_extra_args(false);
  command
      .add_option("--shard", options->shard,
                  "Take share I, from 0, of N shares of about equal length")
      ->type_name("I/N");
  AddReportFileOptions(command, options->reports);
  AddChildOptions(command, options->children);
  return command;
}

void AddVerifyCommand(CommandTable& table) {
  const auto options = std::make_shared<CheckCommandOptions>();
  AddCorpusCommand(table, "verify",
                   "Check every tick's hash, and the expectations", options)
      .add_flag("--no-split", options->no_split,
                "Play each replay from its start, in one piece");
}

void AddTestCommand(CommandTable& table) {
  const auto options = std::make_shared<CheckCommandOptions>();
  options->compare_hashes = false;
  CLI::App& command = AddCorpusCommand(
      table, "test", "Play the recorded inputs, and check the expectations",
      options);
  command
      .add_option("--scenario", options->scenario,
                  "Play this in place of a replay's own, and report the impact")
      ->type_name("FILE");
  command.add_flag("--force", options->force,
                   "Also play replays of other scenarios on it");
}

void AddMergeCommand(CommandTable& table) {
  const auto options = std::make_shared<MergeOptions>();
  CLI::App& merge = table.Add(
      "merge", "Join the shards' JSON reports, and fail if one is missing",
      [options](const ToolContext& tool) {
        options->json = tool.json;
        return RunMerge(*options, tool.make_game);
      });
  merge
      .add_option("reports", options->paths,
                  "Reports, and folders to search for *.json")
      ->type_name("FILE|DIR")
      ->required();
  AddReportFileOptions(merge, options->reports);
  AddChildOptions(merge, options->children);
}

}  // namespace

void AddCheckingCommands(CommandTable& table) {
  AddVerifyCommand(table);
  AddTestCommand(table);
  AddMergeCommand(table);
}

}  // namespace retake
