#ifndef SIM_SERVER_RPC_PROGRAM_COMMAND_LINE_H_
#define SIM_SERVER_RPC_PROGRAM_COMMAND_LINE_H_

#include <memory>
#include <string>

#include "absl/status/status.h"
#include "sim_server/game/game.h"

namespace retake::rpc {

// Does what retake-server's arguments ask for.
absl::Status RunCommandLine(int argc, char** argv, const std::string& version,
                            std::unique_ptr<Game> (*make_game)());

}  // namespace retake::rpc

#endif  // SIM_SERVER_RPC_PROGRAM_COMMAND_LINE_H_
