#include <CLI/CLI.hpp>
#include <algorithm>
#include <iostream>
#include <thread>

#include "common/exit_code.h"
#include "common/status.h"
#include "common/text.h"
#include "sim_server/replay/selftest_command.h"
#include "sim_server/replay/verify_command.h"
#include "sim_server/rts/rts_game.h"

namespace retake {
namespace {

constexpr int kMaxJobs = 1024;

void AddVerifyCommand(CLI::App& app, VerifyOptions& options) {
  CLI::App& verify = *app.add_subcommand(
      "verify", "Play replays from the start, and check every tick's hash");
  verify
      .add_option("paths", options.paths,
                  "Replays, and folders to search for *.retake")
      ->type_name("FILE|DIR")
      ->required();
  verify.add_option("--junit", options.junit, "Also write a JUnit XML report")
      ->type_name("FILE");
  options.jobs = std::max(std::thread::hardware_concurrency(), 1U);
  verify
      .add_option("--jobs", options.jobs,
                  "Replays to check at once; by default, one for each core")
      ->type_name("N")
      ->check(CLI::Range(1, kMaxJobs).description(""));
  verify
      .add_option("--shard", options.shard,
                  "Check only part I of N; I counts from 0")
      ->type_name("I/N");
  verify.add_flag("--json", options.json, "Print one JSON object");
}

CLI::App& AddSelftestCommand(CLI::App& app, SelftestOptions& options) {
  CLI::App& selftest = *app.add_subcommand(
      "selftest",
      "Save and restore at every tick, and name the first difference");
  selftest
      .add_option(
          "files", options.files,
          "Scenarios and replays; with no file or example, all examples")
      ->type_name("FILE");
  selftest
      .add_option("--example", options.examples, "An example; may be repeated")
      ->type_name("NAME")
      ->allow_extra_args(false);
  selftest
      .add_option(
          "--ticks", options.ticks,
          "How long to play; by default, a whole replay or 1:00 of a scenario")
      ->type_name("TIME");
  selftest.add_flag(
      "--thorough", options.thorough,
      "Also compare every named field at every tick, which is slow");
  selftest.add_flag("--json", options.json, "Print one JSON object");
  return selftest;
}

int ReportFailure(const absl::Status& status) {
  std::cerr << "retake-replay: " << Printable(MessageOf(status)) << '\n';
  return ExitCodeFor(status);
}

int RunReplayTool(int argc, char** argv) {
  CLI::App app("Checks Retake replays. Needs no server or display.",
               "retake-replay");
  app.set_version_flag("--version", "retake-replay " RETAKE_VERSION);
  app.footer(
      "Exit codes: 0 all passed; 1 a check failed; 2 bad usage or input.");
  VerifyOptions verify;
  SelftestOptions selftest;
  bool json = false;
  app.add_flag("--json", json, "Print one JSON object");
  AddVerifyCommand(app, verify);
  const CLI::App& selftest_command = AddSelftestCommand(app, selftest);
  app.require_subcommand(0, 1);
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    return app.exit(request);
  } catch (const CLI::ParseError& error) {
    return ReportFailure(BadInput("{}; see --help", error.what()));
  }
  if (app.get_subcommands().empty()) {
    return ReportFailure(
        BadInput("name a command, as in 'retake-replay verify FILE'"));
  }
  verify.json |= json;
  selftest.json |= json;
  const absl::StatusOr<int> code = selftest_command.parsed()
                                       ? RunSelftest(selftest, rts::MakeGame)
                                       : RunVerify(verify, *rts::MakeGame());
  return code.ok() ? *code : ReportFailure(code.status());
}

}  // namespace
}  // namespace retake

int main(int argc, char** argv) { return retake::RunReplayTool(argc, argv); }
