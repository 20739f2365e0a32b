#ifndef SIM_SERVER_GAME_GAME_LOST_H_
#define SIM_SERVER_GAME_GAME_LOST_H_

#include <string_view>

#include "absl/status/status.h"

namespace retake {

// The error of a game whose process has died, hung or cannot start. Unlike a
// failure that the game reports, the same call may work another time.
absl::Status GameLost(std::string_view why);
bool IsGameLost(const absl::Status& status);

}  // namespace retake

#endif  // SIM_SERVER_GAME_GAME_LOST_H_
