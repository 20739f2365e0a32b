#include "sim_server/rpc/program/command_line.h"

#include <sys/stat.h>

#include <CLI/CLI.hpp>
#include <span>
#include <vector>

#include "common/completion/completion.h"
#include "common/logging.h"
#include "common/status.h"
#include "common/text.h"
#include "sim_server/rpc/program/config_file.h"
#include "sim_server/rpc/program/serving.h"
#include "sim_server/rpc/program/settings.h"
#include "sim_server/rpc/program/subcommands.h"

namespace retake::rpc {
namespace {

void AddSettingOptions(CLI::App& app, std::span<const Setting> table) {
  app.add_option("--config")
      ->description("Read options from this file; those given here win")
      ->type_name("FILE");
  app.add_flag("--check-config")
      ->description("Check the options and print them, instead of serving");
  for (const Setting& setting : table) {
    const std::string name = "--" + setting.name;
    (setting.is_flag() ? app.add_flag(name)
                       : app.add_option(name)->type_name(setting.placeholder))
        ->description(setting.help);
  }
}

absl::Status ApplySettingOptions(const CLI::App& app,
                                 std::span<const Setting> table) {
  for (const std::string& file : app.get_option("--config")->results())
    RETURN_IF_ERROR(ApplyConfigFile(file, table));
  for (const Setting& setting : table) {
    const std::string name = "--" + setting.name;
    const std::vector<std::string>& given = app.get_option(name)->results();
    if (given.empty()) continue;
    const absl::Status outcome = setting.set(given.back(), "");
    if (!outcome.ok()) return BadInput("{} {}", name, MessageOf(outcome));
  }
  return absl::OkStatus();
}

void PrintSettings(std::span<const Setting> table) {
  for (const Setting& setting : table) {
    const std::string value = setting.get();
    if (!value.empty()) fmt::print("{} = {}\n", setting.name, Printable(value));
  }
}

}  // namespace

absl::Status RunCommandLine(int argc, char** argv, const std::string& version,
                            std::unique_ptr<Game> (*make_game)()) {
  Settings settings;
  const std::vector<Setting> table = BindSettings(settings);
  DataJob job;
  CLI::App app("Holds Retake's scenarios, recordings and checkpoints.",
               "retake-server");
  app.set_version_flag("--version", "retake-server " + version);
  AddSettingOptions(app, table);
  AddAccessCommand(app, job);
  AddRestoreCommand(app, job);
  completion::AddCommand(app);
  app.require_subcommand(0, 1);
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    app.exit(request);
    return absl::OkStatus();
  } catch (const CLI::ParseError& error) {
    return BadInput("{}; see retake-server --help", error.what());
  }
  RETURN_IF_ERROR(ApplySettingOptions(app, table));
  if (settings.data.empty()) {
    ASSIGN_OR_RETURN(settings.data, LocalDataDirectory());
  }
  RETURN_IF_ERROR(StartLogging(settings.log_level));

  if (app.count("--check-config") > 0) {
    RETURN_IF_ERROR(CheckCanServe(settings));
    PrintSettings(table);
    return absl::OkStatus();
  }
  // The socket, the data and the secrets are private from the moment that they
  // exist.
  umask(S_IRWXG | S_IRWXO);
  return job ? job(settings.data)
             : ServeUntilStopped(settings, version, make_game);
}

}  // namespace retake::rpc
