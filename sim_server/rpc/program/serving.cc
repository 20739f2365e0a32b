#include "sim_server/rpc/program/serving.h"

#include <spdlog/spdlog.h>
#include <systemd/sd-daemon.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <filesystem>
#include <optional>
#include <vector>

#include "common/file_draft.h"
#include "common/status.h"
#include "common/text.h"
#include "sim_server/game/remote/remote_game.h"
#include "sim_server/rpc/access/commands.h"
#include "sim_server/rpc/address_claim.h"
#include "sim_server/rpc/metrics/metrics.h"
#include "sim_server/rpc/metrics/tick_counting_game.h"
#include "sim_server/rpc/server.h"
#include "sim_server/session/hosting/session_registry.h"
#include "sim_server/store/data_directory.h"

namespace retake::rpc {
namespace {

// Empty for a server that only this machine can reach, unless it opts in.
// `settings` have passed CheckTogether.
absl::StatusOr<std::optional<Protection>> ProtectionFor(
    const Settings& settings) {
  const bool own = !settings.cert.empty();
  const bool local = !settings.listen || settings.listen->IsLocal();
  if (local && !settings.secure && !own) return std::nullopt;
  const std::filesystem::path access = AccessFolder(settings.data);
  const absl::StatusOr<Certificate> certificate =
      ReadCertificate(own ? CertificateFiles{settings.cert, settings.key}
                          : CertificateFiles::In(access));
  if (!own && absl::IsNotFound(certificate.status())) {
    return BadInput(
        "listening on {} needs TLS and tokens, but there is no certificate; "
        "make one with `retake-server access certificate HOST --data {}`, or "
        "give --cert and --key",
        settings.listen->ToString(), Printable(settings.data.string()));
  }
  RETURN_IF_ERROR(certificate.status());
  const TokenFile tokens(access);
  ASSIGN_OR_RETURN(const std::vector<Grant> grants, tokens.List());
  if (grants.empty()) {
    spdlog::warn(
        "nobody can connect until `retake-server access issue` makes a token");
  }
  return Protection{*certificate, tokens};
}

// Now, rather than when the first take is played.
absl::Status PrepareRecordFolder(const std::filesystem::path& folder) {
  if (folder.empty()) return absl::OkStatus();
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  errno = error.value();
  return !error && access(folder.c_str(), W_OK | X_OK) == 0
             ? absl::OkStatus()
             : FileError("record into", folder);
}

absl::StatusOr<std::unique_ptr<Game>> StartLoggedGame(
    GameCommand command, const std::string& session) {
  command.on_output = [whose = session.empty() ? "game"
                                               : "game of session " + session](
                          std::string_view line) {
    spdlog::info("{}: {}", whose, Printable(line));
  };
  return StartGame(command);
}

GameSource GamesFor(const GameCommand& command,
                    std::unique_ptr<Game> (*make_built_in)(),
                    std::atomic<uint64_t>& ticks_stepped) {
  return [=, &ticks_stepped](
             const std::string& session) -> absl::StatusOr<GamePtr> {
    ASSIGN_OR_RETURN(std::unique_ptr<Game> game,
                     command.text.empty() ? make_built_in()
                                          : StartLoggedGame(command, session));
    return std::make_shared<TickCountingGame>(std::move(game), ticks_stepped);
  };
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

// Outside systemd, sd_notify does nothing.
void AwaitStop(const Address& address, const sigset_t& stop_signals) {
  spdlog::info("listening on {}", address.ToString());
  sd_notifyf(0, "READY=1\nSTATUS=Listening on %s",
             Printable(address.ToString()).c_str());
  int received = 0;
  sigwait(&stop_signals, &received);
  sd_notify(0, "STOPPING=1");
  spdlog::info("shutting down on {}",
               received == SIGINT ? "SIGINT" : "SIGTERM");
}

// Null unless they are asked for.
absl::StatusOr<std::unique_ptr<Metrics>> StartMetrics(
    const Settings& settings, const MeasuredServer& server) {
  if (!settings.metrics) return nullptr;
  ASSIGN_OR_RETURN(auto metrics, Metrics::Start(*settings.metrics, server));
  spdlog::info("metrics are at http://{}/metrics",
               metrics->address().ToString());
  return metrics;
}

}  // namespace

absl::Status CheckCanServe(const Settings& settings) {
  RETURN_IF_ERROR(CheckTogether(settings));
  RETURN_IF_ERROR(DataDirectory::Check(settings.data));
  return ProtectionFor(settings).status();
}

absl::Status ServeUntilStopped(const Settings& settings,
                               const std::string& version,
                               std::unique_ptr<Game> (*make_game)()) {
  const sigset_t stop_signals = HoldStopSignals();
  std::signal(SIGPIPE, SIG_IGN);
  RETURN_IF_ERROR(CheckTogether(settings));
  ASSIGN_OR_RETURN(const Address address,
                   settings.listen ? *settings.listen : LocalServerAddress());
  ASSIGN_OR_RETURN(const auto protection, ProtectionFor(settings));
  // Released last, so whoever gets the address next also gets the data.
  ASSIGN_OR_RETURN(const AddressClaim claim, AddressClaim::Make(address));
  ASSIGN_OR_RETURN(const auto data, DataDirectory::Open(settings.data));
  RETURN_IF_ERROR(PrepareRecordFolder(settings.record));
  const uint64_t budget = uint64_t{settings.checkpoint_budget} << 20;
  data.checkpoints->SetBudget(budget);

  std::atomic<uint64_t> ticks_stepped = 0;
  const GameSource games = GamesFor(settings.game, make_game, ticks_stepped);
  // A mistake in the command should show now, and not in the first session.
  if (const absl::Status tried = games("").status(); !tried.ok()) {
    return BadInput("--game: {}", MessageOf(tried));
  }
  SessionOptions options;
  options.auto_check = !settings.no_auto_check;
  options.record_folder = settings.record;
  const uint32_t max_sessions = settings.limits.max_sessions;
  SessionRegistry sessions(games, *data.work, *data.checkpoints, options,
                           max_sessions);
  MeasuredServer measured{version, sessions,     ticks_stepped, settings.data,
                          budget,  max_sessions, std::nullopt};
  if (protection)
    measured.certificate_expires = protection->certificate.expires;
  ASSIGN_OR_RETURN(const auto metrics, StartMetrics(settings, measured));
  ASSIGN_OR_RETURN(
      const auto server,
      Server::Start(claim, sessions, protection, settings.limits,
                    {.group_access = settings.group_access,
                     .observer = metrics ? &metrics->calls() : nullptr}));
  spdlog::info("retake-server {}, with data in {}", version,
               settings.data.string());
  if (protection) spdlog::info("every call needs TLS and a token");
  AwaitStop(server->address(), stop_signals);
  return absl::OkStatus();
}

}  // namespace retake::rpc
