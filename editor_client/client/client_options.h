#ifndef EDITOR_CLIENT_CLIENT_CLIENT_OPTIONS_H_
#define EDITOR_CLIENT_CLIENT_CLIENT_OPTIONS_H_

#include <chrono>
#include <filesystem>
#include <string>

#include "retake/v1/members.pb.h"

namespace retake::client {

struct ClientOptions {
  // HOST:PORT or unix:PATH. Empty for the user's local server, which is started
  // if need be, and again if it dies.
  std::string address = {};
  // With no address: the command of a game in another process. Each game has a
  // local server of its own, with its own sessions.
  std::string game = {};
  std::string session = "default";
  // Empty for the login name. A server with tokens uses the token's owner.
  std::string user = {};
  // Tells the user's clients apart. An editor takes RandomUuid(). The command
  // line leaves it empty, and so is the same member from command to command.
  std::string client = {};
  // Asks for no more than this role.
  v1::Role role = v1::ROLE_UNSPECIFIED;
  // With a token or a CA file, a TCP connection uses TLS.
  std::string token = {};
  // The certificates to trust, in PEM. Empty for the system's.
  std::filesystem::path ca_file = {};
  // How long a call goes on trying once it has lost the connection.
  std::chrono::milliseconds patience = std::chrono::seconds(15);
};

}  // namespace retake::client

#endif  // EDITOR_CLIENT_CLIENT_CLIENT_OPTIONS_H_
