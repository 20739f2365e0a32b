#ifndef SIM_SERVER_GAME_GAME_MAKER_H_
#define SIM_SERVER_GAME_GAME_MAKER_H_

#include <functional>
#include <memory>

#include "sim_server/game/game.h"

namespace retake {

// Work that runs beside a session keeps its game alive through a reload.
using GamePtr = std::shared_ptr<const Game>;

// Gives a game that shares no cache with any other. A game may have threads, so
// a process that has made one must not fork.
using GameMaker = std::function<absl::StatusOr<std::unique_ptr<Game>>()>;

}  // namespace retake

#endif  // SIM_SERVER_GAME_GAME_MAKER_H_
