#include "sim_server/rpc/program/settings.h"

#include <algorithm>
#include <charconv>
#include <utility>

#include "absl/strings/ascii.h"
#include "common/logging.h"
#include "common/status.h"
#include "common/text.h"

namespace retake::rpc {
namespace {

namespace fs = std::filesystem;

using Words = std::initializer_list<std::string_view>;

bool IsAnyOf(std::string_view text, Words words) {
  return std::ranges::count(words, absl::AsciiStrToLower(std::string(text))) >
         0;
}

absl::Status Takes(std::string_view what, std::string_view given) {
  return BadInput("takes {}, not {}", what, Quoted(given));
}

absl::StatusOr<fs::path> PathFrom(std::string_view text,
                                  const fs::path& folder) {
  if (text.empty()) return Takes("a path", text);
  // Only a shell expands these.
  if (text.starts_with('~') || text.starts_with('$')) {
    return Takes("a path that is written out", text);
  }
  return folder / text;
}

absl::StatusOr<Address> AddressFrom(std::string_view text,
                                    const fs::path& folder) {
  constexpr std::string_view kScheme = "unix:";
  std::string placed(text);
  if (text.size() > kScheme.size() &&
      IsAnyOf(text.substr(0, kScheme.size()), {kScheme})) {
    ASSIGN_OR_RETURN(const fs::path path,
                     PathFrom(text.substr(kScheme.size()), folder));
    placed = std::string(kScheme) + path.string();
  }
  absl::StatusOr<Address> address = ParseAddress(placed);
  RETURN_IF_ERROR(At("cannot be used", address.status()));
  if (address->is_socket() || IsIpAddress(address->host)) return address;
  return Takes("an IP address of this machine, or 0.0.0.0 for all",
               address->host);
}

Setting FlagSetting(std::string name, std::string help, bool& value) {
  return {std::move(name), "", std::move(help),
          [&value](std::string_view text, const fs::path& /*folder*/) {
            value = IsAnyOf(text, {"true", "yes", "on", "1"});
            return value || IsAnyOf(text, {"false", "no", "off", "0"})
                       ? absl::OkStatus()
                       : Takes("true or false", text);
          },
          [&value] { return value ? "true" : "false"; }};
}

Setting PathSetting(std::string name, std::string placeholder, std::string help,
                    fs::path& value) {
  return {std::move(name), std::move(placeholder), std::move(help),
          [&value](std::string_view text, const fs::path& folder) {
            ASSIGN_OR_RETURN(value, PathFrom(text, folder));
            return absl::OkStatus();
          },
          [&value] { return value.string(); }};
}

Setting CommandSetting(std::string name, std::string help, std::string& value) {
  return {std::move(name), "COMMAND", std::move(help),
          [&value](std::string_view text, const fs::path& /*folder*/) {
            value = text;
            return text.empty() ? Takes("a command", text) : absl::OkStatus();
          },
          [&value] { return value; }};
}

enum class Sockets { kAllowed, kRefused };

Setting AddressSetting(std::string name, std::string help, Sockets sockets,
                       std::optional<Address>& value) {
  return {std::move(name), "ADDRESS", std::move(help),
          [&value, sockets](std::string_view text, const fs::path& folder) {
            ASSIGN_OR_RETURN(const Address address, AddressFrom(text, folder));
            value = address;
            return address.is_socket() && sockets == Sockets::kRefused
                       ? Takes("IP:PORT", text)
                       : absl::OkStatus();
          },
          [&value] { return value ? value->ToString() : ""; }};
}

Setting LogLevelSetting(std::string& value) {
  return {"log-level", "LEVEL", fmt::format("{} (default: info)", kLogLevels),
          [&value](std::string_view text, const fs::path& /*folder*/) {
            value = absl::AsciiStrToLower(std::string(text));
            return IsAnyOf(text,
                           {"debug", "info", "warning", "warn", "error", "off"})
                       ? absl::OkStatus()
                       : Takes(kLogLevels, text);
          },
          [&value] { return value; }};
}

Setting CountSetting(std::string name, std::string_view meaning,
                     std::string_view unit, uint32_t least, uint32_t most,
                     uint32_t& value) {
  return {std::move(name), "N",
          fmt::format("{} (default: {} {})", meaning, value, unit),
          [&value, unit, least, most](std::string_view text,
                                      const fs::path& /*folder*/) {
            ASSIGN_OR_RETURN(value, ParseCount(text, unit, least, most));
            return absl::OkStatus();
          },
          [&value] { return std::to_string(value); }};
}

}  // namespace

std::vector<Setting> BindSettings(Settings& settings) {
  constexpr uint32_t kMostOfAny = 10'000;
  ServerLimits& limits = settings.limits;
  return {
      PathSetting("data", "DIR",
                  "Where to keep all work (default: $XDG_DATA_HOME/retake)",
                  settings.data),
      AddressSetting("listen",
                     "IP:PORT or unix:PATH (default: your private socket)",
                     Sockets::kAllowed, settings.listen),
      FlagSetting("group-access",
                  "Open the socket to the members of the server's group",
                  settings.group_access),
      FlagSetting("secure", "Require TLS and tokens on loopback too",
                  settings.secure),
      PathSetting("cert", "FILE",
                  "A certificate chain of your own, as PEM; implies --secure",
                  settings.cert),
      PathSetting("key", "FILE", "Its private key", settings.key),
      AddressSetting("metrics", "Serve Prometheus metrics on this IP:PORT",
                     Sockets::kRefused, settings.metrics),
      FlagSetting("metrics-public",
                  "Allow a metrics address that other machines can reach",
                  settings.metrics_public),
      PathSetting("record", "DIR",
                  "Write each take to a replay there while it is played",
                  settings.record),
      CommandSetting("game",
                     "A game to run in a process for each session (default: "
                     "the built-in one, in this process)",
                     settings.game.text),
      CountSetting("game-timeout", "Silence after which that game has hung",
                   "seconds", 1, 86'400, settings.game.timeout_seconds),
      CountSetting("game-memory", "Cap on each of its processes, or 0 for none",
                   "MiB", 0, 1 << 24, settings.game.memory_mib),
      LogLevelSetting(settings.log_level),
      FlagSetting("no-auto-check",
                  "Do not run the check in the background after each edit",
                  settings.no_auto_check),
      CountSetting("checkpoint-budget",
                   "Disk space for all sessions' checkpoints", "MiB", 1,
                   1 << 24, settings.checkpoint_budget),
      // A piece of a file, with what surrounds it, is just over 1 MiB.
      CountSetting("max-message-mib", "Size of a request", "MiB", 2, 512,
                   limits.max_message_mib),
      CountSetting("max-streams", "Open watches, transfers and long jobs",
                   "streams", 1, kMostOfAny, limits.max_streams),
      CountSetting("max-user-streams", "The same, for one user", "streams", 1,
                   kMostOfAny, limits.max_user_streams),
      CountSetting("max-sessions", "Sessions in the data directory", "sessions",
                   1, kMostOfAny, limits.max_sessions),
      CountSetting("max-queued", "Other calls under way in one session",
                   "calls", 1, kMostOfAny, limits.max_queued),
      CountSetting("peer-timeout",
                   "Silence after which a client counts as gone", "seconds", 3,
                   3600, limits.peer_timeout),
  };
}

absl::Status CheckTogether(const Settings& settings) {
  if (settings.cert.empty() != settings.key.empty()) {
    return BadInput("--cert and --key come only together");
  }
  if ((settings.secure || !settings.cert.empty()) &&
      (!settings.listen || settings.listen->is_socket())) {
    return BadInput(
        "clients use no TLS on a socket; with --secure or --cert, give "
        "--listen "
        "an IP:PORT");
  }
  if (settings.group_access && !settings.listen) {
    return BadInput(
        "--group-access needs --listen, since the default socket is in a "
        "private folder");
  }
  if (settings.metrics && !settings.metrics->IsLocal() &&
      !settings.metrics_public) {
    return BadInput(
        "anyone who can reach {} could read the metrics, with no TLS or token; "
        "use 127.0.0.1, or allow that with --metrics-public",
        settings.metrics->ToString());
  }
  return absl::OkStatus();
}

absl::StatusOr<uint32_t> ParseCount(std::string_view text,
                                    std::string_view unit, uint32_t least,
                                    uint32_t most) {
  uint32_t value = 0;
  const auto [rest, error] = std::from_chars(text.begin(), text.end(), value);
  if (error == std::errc() && rest == text.end() && value >= least &&
      value <= most) {
    return value;
  }
  return Takes(
      fmt::format("a whole number of {} from {} to {}", unit, least, most),
      text);
}

}  // namespace retake::rpc
