#ifndef EDITOR_CLIENT_CLIENT_CONNECTION_FLAGS_H_
#define EDITOR_CLIENT_CLIENT_CONNECTION_FLAGS_H_

#include <string>

#include "absl/status/statusor.h"
#include "editor_client/client/client_options.h"

// NOLINTNEXTLINE(readability-identifier-naming): CLI11's own.
namespace CLI {
class App;
}  // namespace CLI

namespace retake::client {

// The options and environment variables by which every client finds its server.
class ConnectionFlags {
 public:
  void AddTo(CLI::App& app);
  // Once the command line is parsed.
  absl::StatusOr<ClientOptions> Read() const;

 private:
  ClientOptions options_;
  std::string ca_file_;
  std::string token_file_;
};

}  // namespace retake::client

#endif  // EDITOR_CLIENT_CLIENT_CONNECTION_FLAGS_H_
