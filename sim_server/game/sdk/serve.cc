#include "sim_server/game/sdk/serve.h"

#include <grpcpp/server.h>
#include <grpcpp/server_builder.h>

#include <cerrno>
#include <cstdlib>

#include "common/exit_code.h"
#include "sim_server/game/sdk/game_service.h"
#include "sim_server/game/wire.h"

namespace retake {
namespace {

// Enough that gRPC ends no thread between calls, along with what a game keeps
// for each, such as a script engine.
constexpr int kIdleThreads = 8;

}  // namespace

int ServeGame(const Game& game) {
  const char* address = std::getenv(kGameAddressVariable);
  if (address == nullptr || !std::string_view(address).starts_with("unix:")) {
    fmt::print(stderr,
               "{0}: this is a game for Retake to start, as in `retake-server "
               "--game {0}`\n",
               program_invocation_name);
    return kExitBadInput;
  }
  ServedGame service(game);
  grpc::ServerBuilder builder;
  builder.AddListeningPort(address, grpc::InsecureServerCredentials());
  builder.SetMaxReceiveMessageSize(kMaxGameMessageBytes);
  builder.SetSyncServerOption(grpc::ServerBuilder::MAX_POLLERS, kIdleThreads);
  builder.RegisterService(&service);
  const std::unique_ptr<grpc::Server> server = builder.BuildAndStart();
  if (server == nullptr) {
    fmt::print(stderr, "{}: cannot listen on {}\n", program_invocation_name,
               address);
    return kExitBadInput;
  }
  server->Wait();
  return kExitDone;
}

}  // namespace retake
