#include <memory>

#include "sim_server/replay/commands/commands.h"
#include "sim_server/replay/selftest/selftest_command.h"

namespace retake {

void AddSelftestCommand(CommandTable& table) {
  const auto options = std::make_shared<SelftestOptions>();
  CLI::App& selftest =
      table.Add("selftest",
                "Save and restore at every tick, and name the first difference",
                [options](const ToolContext& tool) {
                  options->json = tool.json;
                  return RunSelftest(*options, tool.make_game);
                });
  selftest
      .add_option(
          "files", options->files,
          "Scenarios and replays; with no file or example, all examples")
      ->type_name("FILE");
  selftest
      .add_option("--example", options->examples, "An example; may be repeated")
      ->type_name("NAME")
      ->allow_extra_args(false);
  selftest
      .add_option(
          "--ticks", options->ticks,
          "How long to play; by default, a whole replay or 1:00 of a scenario")
      ->type_name("TIME");
  selftest.add_flag(
      "--thorough", options->thorough,
      "Also compare every named field at every tick, which is slow");
}

}  // namespace retake
