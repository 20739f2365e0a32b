#ifndef SIM_SERVER_GAME_REMOTE_REMOTE_GAME_H_
#define SIM_SERVER_GAME_REMOTE_REMOTE_GAME_H_

#include <memory>

#include "sim_server/game/game.h"
#include "sim_server/game/remote/game_command.h"

namespace retake {

// Starts a game that serves proto/retake/v1/game.proto, and supervises it. A
// call that its death or hang cuts off fails with GameLost, and so does the
// next Step after a death between calls. Other worlds go on in a new process.
absl::StatusOr<std::unique_ptr<Game>> StartGame(const GameCommand& command);

}  // namespace retake

#endif  // SIM_SERVER_GAME_REMOTE_REMOTE_GAME_H_
