#ifndef SIM_SERVER_GAME_WIRE_H_
#define SIM_SERVER_GAME_WIRE_H_

#include "common/limits.h"

// What both ends of proto/retake/v1/game.proto agree on.
namespace retake {

inline constexpr const char* kGameAddressVariable = "RETAKE_GAME_ADDRESS";
// A state and a scenario, each as large as a file may be.
inline constexpr int kMaxGameMessageBytes = 2 * kMaxFileBytes;

}  // namespace retake

#endif  // SIM_SERVER_GAME_WIRE_H_
