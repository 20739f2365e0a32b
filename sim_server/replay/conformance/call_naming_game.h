#ifndef SIM_SERVER_REPLAY_CONFORMANCE_CALL_NAMING_GAME_H_
#define SIM_SERVER_REPLAY_CONFORMANCE_CALL_NAMING_GAME_H_

#include <memory>
#include <string>

#include "sim_server/game/game.h"

namespace retake::conformance {

// The same game, but each of its errors remembers the call that gave it.
std::unique_ptr<Game> NamingCalls(std::unique_ptr<Game> game);

// Such as "Step". Empty for an error that came from no such game.
std::string FailedCall(const absl::Status& error);

}  // namespace retake::conformance

#endif  // SIM_SERVER_REPLAY_CONFORMANCE_CALL_NAMING_GAME_H_
