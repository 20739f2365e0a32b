#ifndef SIM_SERVER_GAME_SDK_SERVE_H_
#define SIM_SERVER_GAME_SDK_SERVE_H_

#include "sim_server/game/game.h"

namespace retake {

// Serves `game` to the retake-server or retake-replay that started this program
// with --game. It returns only if it cannot, with an exit code for main.
int ServeGame(const Game& game);

}  // namespace retake

#endif  // SIM_SERVER_GAME_SDK_SERVE_H_
