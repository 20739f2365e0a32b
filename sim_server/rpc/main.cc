#include <spdlog/spdlog.h>
#include <sys/stat.h>

#include <CLI/CLI.hpp>
#include <charconv>
#include <csignal>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "common/address.h"
#include "common/exit_code.h"
#include "common/logging.h"
#include "common/status.h"
#include "common/text.h"
#include "sim_server/rpc/access/commands.h"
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
  uint32_t checkpoint_budget = 2048;
  bool no_auto_check = false;
  bool secure = false;
  std::string cert;
  std::string key;
  ServerLimits limits;
};

// Empty for a server that only this machine can reach, unless it opts in.
absl::StatusOr<std::optional<Protection>> ProtectionFor(
    const Address& address, const std::filesystem::path& data,
    const Settings& settings) {
  const bool own = !settings.cert.empty() || !settings.key.empty();
  if (address.IsLocal() && !settings.secure && !own) return std::nullopt;
  const absl::StatusOr<Certificate> certificate =
      ReadCertificate(own ? CertificateFiles{settings.cert, settings.key}
                          : CertificateFiles::In(AccessFolder(data)));
  if (!own && absl::IsNotFound(certificate.status())) {
    return BadInput(
        "listening on {} needs TLS and tokens, but there is no certificate; "
        "make one with `retake-server access certificate HOST --data {}`, or "
        "give --cert and --key",
        address.ToString(), Printable(data.string()));
  }
  RETURN_IF_ERROR(certificate.status());
  const TokenFile tokens(AccessFolder(data));
  ASSIGN_OR_RETURN(const std::vector<Grant> grants, tokens.List());
  if (grants.empty()) {
    spdlog::warn(
        "nobody can connect until `retake-server access issue` makes a token");
  }
  return Protection{*certificate, tokens};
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

absl::Status ServeUntilStopped(const std::filesystem::path& path,
                               const Settings& settings) {
  const sigset_t stop_signals = HoldStopSignals();
  std::signal(SIGPIPE, SIG_IGN);
  RETURN_IF_ERROR(StartLogging(settings.log_level));
  ASSIGN_OR_RETURN(const Address address, settings.listen.empty()
                                              ? LocalServerAddress()
                                              : ParseAddress(settings.listen));
  ASSIGN_OR_RETURN(const auto protection,
                   ProtectionFor(address, path, settings));
  // Released last, so whoever gets the address next also gets the data.
  ASSIGN_OR_RETURN(const AddressClaim claim, AddressClaim::Make(address));
  ASSIGN_OR_RETURN(const DataDirectory data, DataDirectory::Open(path));
  data.checkpoints->SetBudget(uint64_t{settings.checkpoint_budget} << 20);
  const std::unique_ptr<Game> game = rts::MakeGame();
  SessionRegistry sessions(*game, *data.work, *data.checkpoints,
                           {.auto_check = !settings.no_auto_check},
                           settings.limits.max_sessions);
  ASSIGN_OR_RETURN(const auto server,
                   Server::Start(claim, sessions, protection, settings.limits));
  spdlog::info("retake-server {}, with data in {}", RETAKE_VERSION,
               path.string());
  if (protection) spdlog::info("every call needs TLS and a token");
  spdlog::info("listening on {}", server->address().ToString());

  int received = 0;
  sigwait(&stop_signals, &received);
  spdlog::info("shutting down on {}",
               received == SIGINT ? "SIGINT" : "SIGTERM");
  return absl::OkStatus();
}

// CLI11's own conversion would take "010" for 8, and "-1" for a huge number.
void AddNumber(CLI::App& app, const std::string& name, uint32_t& value,
               const std::string& meaning, const std::string& unit,
               uint32_t least, uint32_t most) {
  const auto parse = [&value, name, unit, least,
                      most](const std::string& text) {
    const char* end = text.data() + text.size();
    const auto [rest, error] = std::from_chars(text.data(), end, value);
    if (error != std::errc() || rest != end || value < least || value > most) {
      throw CLI::ValidationError(
          fmt::format("{} takes a whole number of {} from {} to {}, not {}",
                      name, unit, least, most, Quoted(text)));
    }
  };
  app.add_option_function<std::string>(
         name, parse, fmt::format("{} (default: {} {})", meaning, value, unit))
      ->type_name("N");
}

void AddServingOptions(CLI::App& app, Settings& settings) {
  app.add_option("--listen", settings.listen,
                 "IP:PORT or unix:PATH (default: your private socket)")
      ->type_name("ADDRESS");
  app.add_flag("--secure", settings.secure,
               "Require TLS and tokens on loopback or a socket too");
  CLI::Option* cert =
      app.add_option(
             "--cert", settings.cert,
             "A certificate chain of your own, as PEM; implies --secure")
          ->type_name("FILE");
  CLI::Option* key = app.add_option("--key", settings.key, "Its private key")
                         ->type_name("FILE");
  cert->needs(key);
  key->needs(cert);
  app.add_option("--log-level", settings.log_level,
                 fmt::format("{} (default: info)", kLogLevels))
      ->type_name("LEVEL");
  app.add_flag("--no-auto-check", settings.no_auto_check,
               "Do not run the check in the background after each edit");
  AddNumber(app, "--checkpoint-budget", settings.checkpoint_budget,
            "Disk space for all sessions' checkpoints", "MiB", 1, 1 << 24);

  constexpr uint32_t kMostOfAny = 10'000;
  ServerLimits& limits = settings.limits;
  // A piece of a file, with what surrounds it, is just over 1 MiB.
  AddNumber(app, "--max-message-mib", limits.max_message_mib,
            "Size of a request", "MiB", 2, 512);
  AddNumber(app, "--max-streams", limits.max_streams,
            "Open watches, transfers and long jobs", "streams", 1, kMostOfAny);
  AddNumber(app, "--max-user-streams", limits.max_user_streams,
            "The same, for one user", "streams", 1, kMostOfAny);
  AddNumber(app, "--max-sessions", limits.max_sessions,
            "Sessions in the data directory", "sessions", 1, kMostOfAny);
  AddNumber(app, "--max-queued", limits.max_queued,
            "Other calls under way in one session", "calls", 1, kMostOfAny);
  AddNumber(app, "--peer-timeout", limits.peer_timeout,
            "Silence after which a client counts as gone", "seconds", 3, 3600);
}

// What the command line asks for, to be done on the data directory.
using Job = std::function<absl::Status(const std::filesystem::path&)>;

struct AccessArguments {
  std::vector<std::string> hosts;
  uint32_t days = 825;
  bool force = false;
  std::string name;
  std::string role = "designer";
};

void AddAccessCommands(CLI::App& app, AccessArguments& given, Job& job) {
  CLI::App& access = *app.add_subcommand(
      "access", "Makes the certificate, and issues and revokes tokens");
  access.require_subcommand(1)->fallthrough();
  const auto add = [&](const std::string& name, const std::string& meaning,
                       const Job& its_job) {
    return access.add_subcommand(name, meaning)
        ->callback([&job, its_job] { job = its_job; })
        ->footer("--data DIR names the server's data directory.");
  };

  CLI::App& certificate = *add(
      "certificate", "Makes a self-signed certificate, and prints its path",
      [&given](const auto& data) {
        return WriteCertificate(data, given.hosts, static_cast<int>(given.days),
                                given.force);
      });
  certificate
      .add_option("HOST", given.hosts,
                  "Names and IP addresses under which clients reach the server")
      ->required();
  AddNumber(certificate, "--days", given.days, "How long it is valid", "days",
            1, 36'500);
  certificate.add_flag("--force", given.force, "Replace the one there is");

  CLI::App& issue =
      *add("issue", "Makes a token, and prints it", [&given](const auto& data) {
        return IssueToken(data, given.name, given.role);
      });
  issue.add_option("USER", given.name, "Its owner")->required();
  issue
      .add_option("--role", given.role,
                  "viewer, designer or admin (default: designer)")
      ->type_name("ROLE");

  add("revoke", "Revokes one token, or all of a user's",
      [&given](const auto& data) { return RevokeTokens(data, given.name); })
      ->add_option("ID_OR_USER", given.name, "As `access list` shows them")
      ->required();
  add("list", "Lists the tokens' ids, roles and owners", ListTokens);
}

absl::Status Run(int argc, char** argv) {
  Settings settings;
  AccessArguments access;
  Job job = [&settings](const std::filesystem::path& data) {
    return ServeUntilStopped(data, settings);
  };
  CLI::App app("Holds Retake's scenarios, recordings and checkpoints.",
               "retake-server");
  app.set_version_flag("--version", "retake-server " RETAKE_VERSION);
  app.add_option("--data", settings.data,
                 "Where to keep all work (default: $XDG_DATA_HOME/retake)")
      ->type_name("DIR");
  AddServingOptions(app, settings);
  AddAccessCommands(app, access, job);
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    app.exit(request);
    return absl::OkStatus();
  } catch (const CLI::ParseError& error) {
    return BadInput("{}; see retake-server --help", error.what());
  }

  // The socket, the data and the secrets are private from the moment that they
  // exist.
  umask(S_IRWXG | S_IRWXO);
  if (!settings.data.empty()) return job(settings.data);
  ASSIGN_OR_RETURN(const std::filesystem::path data, LocalDataDirectory());
  return job(data);
}

}  // namespace
}  // namespace retake::rpc

int main(int argc, char** argv) {
  const absl::Status outcome = retake::rpc::Run(argc, argv);
  if (!outcome.ok()) {
    fmt::print(stderr, "retake-server: {}\n",
               retake::Printable(retake::MessageOf(outcome)));
  }
  return retake::ExitCodeFor(outcome);
}
