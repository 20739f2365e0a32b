#include <memory>

#include "absl/strings/numbers.h"
#include "sim_server/replay/commands/commands.h"
#include "sim_server/replay/conformance/check_game_command.h"
#include "sim_server/replay/selftest/selftest_command.h"

namespace retake {
namespace {

void AddSpecimenOptions(CLI::App& command, SpecimenChoice& choice) {
  command
      .add_option(
          "files", choice.files,
          "Scenarios and replays; with no file or example, all examples")
      ->type_name("FILE");
  command
      .add_option("--example", choice.examples, "An example; may be repeated")
      ->type_name("NAME")
      ->allow_extra_args(false);
  command
      .add_option(
          "--ticks", choice.ticks,
          "How long to play; by default, a whole replay or 1:00 of a scenario")
      ->type_name("TIME");
}

}  // namespace

void AddSelftestCommand(CommandTable& table) {
  const auto options = std::make_shared<SelftestOptions>();
  CLI::App& selftest =
      table.Add("selftest",
                "Save and restore at every tick, and name the first difference",
                [options](const ToolContext& tool) {
                  options->json = tool.json;
                  options->game_is_process = tool.game_is_process;
                  return RunSelftest(*options, tool.make_game);
                });
  AddSpecimenOptions(selftest, *options);
  selftest.add_flag(
      "--thorough", options->thorough,
      "Also compare every named field at every tick, which is slow");
}

void AddCheckGameCommand(CommandTable& table) {
  const auto options = std::make_shared<conformance::Options>();
  CLI::App& check = table.Add(
      "check-game",
      "Find where a game (see --game) breaks the rules of the timeline",
      [options](const ToolContext& tool) {
        options->json = tool.json;
        return conformance::RunCheckGame(*options, tool.make_game);
      });
  AddSpecimenOptions(check, *options);
  check
      .add_option("--seed", options->seed,
                  "Picks the orders, edits and damage; by default, 1")
      ->type_name("N")
      ->check([](const std::string& text) {
        uint64_t seed = 0;
        return absl::SimpleAtoi(text, &seed) ? ""
                                             : "takes a whole number from 0 up";
      });
  check
      .add_option("--only", options->only,
                  "A check to run, after play and determinism; may be repeated")
      ->type_name("CHECK")
      ->allow_extra_args(false);
  AddChildOptions(check, options->children);
}

}  // namespace retake
