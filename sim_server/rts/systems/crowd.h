#ifndef SIM_SERVER_RTS_SYSTEMS_CROWD_H_
#define SIM_SERVER_RTS_SYSTEMS_CROWD_H_

#include <algorithm>
#include <cstdint>

#include "sim_server/rts/systems/context.h"

namespace retake::rts {

// A unit starts to give way to another at this gap between their edges.
inline constexpr int32_t kElbowRoom = 400;

// The room that a unit takes in a crowd. It is capped so that one giant does
// not make every unit a neighbour of every other.
inline uint16_t CrowdRadius(const Stats& stats) {
  return std::min(stats.radius, 3800);
}

// Moves the units by their strides, round each other and along obstacles. All
// react to where the others stood at the start of the tick, so their order does
// not matter.
void MoveCrowd(Context& context);

}  // namespace retake::rts

#endif  // SIM_SERVER_RTS_SYSTEMS_CROWD_H_
