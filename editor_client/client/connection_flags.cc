#include "editor_client/client/connection_flags.h"

#include <CLI/CLI.hpp>
#include <utility>

#include "absl/strings/ascii.h"
#include "common/address.h"
#include "common/files.h"
#include "common/status.h"
#include "common/text.h"

namespace retake::client {
namespace {

// An option wins over a variable.
absl::Status ChooseServerOrGame(ClientOptions& options) {
  if (options.address.empty() || options.game.empty()) return absl::OkStatus();
  const bool usual_server =
      options.address == EnvironmentValue("RETAKE_SERVER");
  if (usual_server == (options.game == EnvironmentValue("RETAKE_GAME"))) {
    return BadInput(
        "give a server or a game, not both: a server runs the game that it was "
        "started with");
  }
  (usual_server ? options.address : options.game).clear();
  return absl::OkStatus();
}

}  // namespace

void ConnectionFlags::AddTo(CLI::App& app) {
  const auto add = [&](const char* name, const char* value,
                       const char* variable, std::string& target,
                       std::string_view help) {
    if (std::string given = EnvironmentValue(variable); !given.empty()) {
      target = std::move(given);
    }
    app.add_option(name, target, fmt::format("{} [{}]", help, variable))
        ->type_name(value)
        ->multi_option_policy(CLI::MultiOptionPolicy::TakeLast);
  };
  add("--server", "ADDRESS", "RETAKE_SERVER", options_.address,
      "HOST:PORT or unix:PATH; by default, your local server");
  add("--game", "COMMAND", "RETAKE_GAME", options_.game,
      "Use your local server for the game that this command runs");
  add("--session", "NAME", "RETAKE_SESSION", options_.session,
      "The session to work in; by default, 'default'");
  add("--user", "NAME", "RETAKE_USER", options_.user,
      "Who makes the changes; by default, your login name");
  add("--ca", "FILE", "RETAKE_CA", ca_file_,
      "The certificate of a server that uses TLS");
  // A token on the command line would show in the list of processes.
  app.add_option("--token-file", token_file_,
                 "A file that holds your token [the token: RETAKE_TOKEN]")
      ->type_name("FILE")
      ->multi_option_policy(CLI::MultiOptionPolicy::TakeLast);
}

absl::StatusOr<ClientOptions> ConnectionFlags::Read() const {
  ClientOptions options = options_;
  RETURN_IF_ERROR(ChooseServerOrGame(options));
  options.ca_file = ca_file_;
  options.token = EnvironmentValue("RETAKE_TOKEN");
  if (!token_file_.empty()) {
    ASSIGN_OR_RETURN(const std::string bytes, ReadFile(token_file_));
    options.token = DecodeText(bytes).value_or("");
  }
  absl::StripAsciiWhitespace(&options.token);
  if (!token_file_.empty() && options.token.empty()) {
    return BadInput("{} holds no token", token_file_);
  }
  return options;
}

}  // namespace retake::client
