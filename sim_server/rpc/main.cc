#include <spdlog/spdlog.h>
#include <sys/stat.h>

#include <CLI/CLI.hpp>
#include <charconv>
#include <csignal>
#include <filesystem>
#include <string>

#include "common/address.h"
#include "common/exit_code.h"
#include "common/logging.h"
#include "common/status.h"
#include "common/text.h"
#include "sim_server/rpc/address_claim.h"
#include "sim_server/rpc/server.h"
#include "sim_server/rts/rts_game.h"
#include "sim_server/session/session_registry.h"
#include "sim_server/store/data_directory.h"

namespace retake::rpc {
namespace {

struct Settings {
  std::string data;
  std::string listen;
  std::string log_level = "info";
  std::string checkpoint_budget = "2048";
  bool no_auto_check = false;
};

// In bytes.
absl::StatusOr<uint64_t> ParseBudget(std::string_view text) {
  constexpr uint64_t kMostMebibytes = uint64_t{1} << 24;
  const char* end = text.data() + text.size();
  uint64_t mebibytes = 0;
  const auto [rest, error] = std::from_chars(text.data(), end, mebibytes);
  if (error != std::errc() || rest != end || mebibytes == 0 ||
      mebibytes > kMostMebibytes) {
    return BadInput(
        "--checkpoint-budget takes a whole number of MiB from 1 to {}, not {}",
        kMostMebibytes, Quoted(text));
  }
  return mebibytes << 20;
}

// Threads inherit the mask, so this comes before the first of them.
sigset_t HoldStopSignals() {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGINT);
  sigaddset(&signals, SIGTERM);
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  return signals;
}

absl::Status ServeUntilStopped(const Settings& settings) {
  const sigset_t stop_signals = HoldStopSignals();
  std::signal(SIGPIPE, SIG_IGN);
  // The socket and the data are private from the moment that they exist.
  umask(S_IRWXG | S_IRWXO);
  RETURN_IF_ERROR(StartLogging(settings.log_level));
  ASSIGN_OR_RETURN(const uint64_t budget,
                   ParseBudget(settings.checkpoint_budget));

  ASSIGN_OR_RETURN(const Address address, settings.listen.empty()
                                              ? LocalServerAddress()
                                              : ParseAddress(settings.listen));
  std::filesystem::path path = settings.data;
  if (path.empty()) {
    ASSIGN_OR_RETURN(path, LocalDataDirectory());
  }
  // Released last, so whoever gets the address next also gets the data.
  ASSIGN_OR_RETURN(const AddressClaim claim, AddressClaim::Make(address));
  ASSIGN_OR_RETURN(const DataDirectory data, DataDirectory::Open(path));
  data.checkpoints->SetBudget(budget);
  const std::unique_ptr<Game> game = rts::MakeGame();
  SessionRegistry sessions(*game, *data.work, *data.checkpoints,
                           {.auto_check = !settings.no_auto_check});
  ASSIGN_OR_RETURN(const auto server, Server::Start(claim, sessions));
  spdlog::info("retake-server {}, with data in {}", RETAKE_VERSION,
               path.string());
  spdlog::info("listening on {}", server->address().ToString());

  int received = 0;
  sigwait(&stop_signals, &received);
  spdlog::info("shutting down on {}",
               received == SIGINT ? "SIGINT" : "SIGTERM");
  return absl::OkStatus();
}

}  // namespace
}  // namespace retake::rpc

int main(int argc, char** argv) {
  retake::rpc::Settings settings;
  CLI::App app("Holds Retake's scenarios, recordings and checkpoints.",
               "retake-server");
  app.set_version_flag("--version", "retake-server " RETAKE_VERSION);
  app.add_option("--data", settings.data,
                 "Where to keep all work (default: $XDG_DATA_HOME/retake)")
      ->type_name("DIR");
  app.add_option(
         "--listen", settings.listen,
         "HOST:PORT on loopback, or unix:PATH (default: your private socket)")
      ->type_name("ADDRESS");
  app.add_option("--log-level", settings.log_level,
                 fmt::format("{} (default: info)", retake::kLogLevels))
      ->type_name("LEVEL");
  app.add_option("--checkpoint-budget", settings.checkpoint_budget,
                 "Disk space for all sessions' checkpoints (default: 2048)")
      ->type_name("MIB");
  app.add_flag("--no-auto-check", settings.no_auto_check,
               "Do not run the check in the background after each edit");

  absl::Status outcome;
  try {
    app.parse(argc, argv);
    outcome = retake::rpc::ServeUntilStopped(settings);
  } catch (const CLI::Success& request) {
    return app.exit(request);
  } catch (const CLI::ParseError& error) {
    outcome = retake::BadInput("{}; see retake-server --help", error.what());
  }
  if (!outcome.ok()) {
    fmt::print(stderr, "retake-server: {}\n",
               retake::Printable(retake::MessageOf(outcome)));
  }
  return retake::ExitCodeFor(outcome);
}
