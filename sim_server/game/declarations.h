#ifndef SIM_SERVER_GAME_DECLARATIONS_H_
#define SIM_SERVER_GAME_DECLARATIONS_H_

#include "absl/status/status.h"
#include "retake/v1/game_info.pb.h"

namespace retake {

// Checks the properties and orders that a game declares. An error starts with
// the path of the field.
absl::Status CheckDeclarations(const v1::GameInfo& game);

}  // namespace retake

#endif  // SIM_SERVER_GAME_DECLARATIONS_H_
