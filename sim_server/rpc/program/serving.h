#ifndef SIM_SERVER_RPC_PROGRAM_SERVING_H_
#define SIM_SERVER_RPC_PROGRAM_SERVING_H_

#include <memory>
#include <string>

#include "absl/status/status.h"
#include "sim_server/game/game.h"
#include "sim_server/rpc/program/settings.h"

namespace retake::rpc {

// Finds what would keep a server from starting, but for its address or data
// being in use. It changes nothing.
absl::Status CheckCanServe(const Settings& settings);

// Serves until SIGINT or SIGTERM. No other thread may have been started.
absl::Status ServeUntilStopped(const Settings& settings,
                               const std::string& version,
                               std::unique_ptr<Game> (*make_game)());

}  // namespace retake::rpc

#endif  // SIM_SERVER_RPC_PROGRAM_SERVING_H_
