#ifndef SIM_SERVER_RTS_RTS_GAME_H_
#define SIM_SERVER_RTS_RTS_GAME_H_

#include <memory>

#include "sim_server/game/game.h"

namespace retake::rts {

// The built-in real-time strategy game.
std::unique_ptr<Game> MakeGame();

}  // namespace retake::rts

#endif  // SIM_SERVER_RTS_RTS_GAME_H_
