#ifndef SIM_SERVER_SESSION_GAME_SOURCE_H_
#define SIM_SERVER_SESSION_GAME_SOURCE_H_

#include <functional>
#include <string>

#include "sim_server/game/game_maker.h"

namespace retake {

// Starts the game of the session that it names. With a process each, one
// session's crash or reload disturbs no other. Safe to call from any thread.
using GameSource = std::function<absl::StatusOr<GamePtr>(const std::string&)>;

// Gives every session `game`, which outlives them.
inline GameSource Always(const Game& game) {
  return [&game](const std::string& /*session*/) {
    return GamePtr(GamePtr(), &game);
  };
}

}  // namespace retake

#endif  // SIM_SERVER_SESSION_GAME_SOURCE_H_
