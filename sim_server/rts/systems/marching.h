#ifndef SIM_SERVER_RTS_SYSTEMS_MARCHING_H_
#define SIM_SERVER_RTS_SYSTEMS_MARCHING_H_

#include "sim_server/rts/systems/context.h"

namespace retake::rts {

// A unit this close to a corner looks for the next one.
inline constexpr int32_t kNearCorner = 3000;

// Whether a unit is as near to its goal as it will get.
bool HasArrived(const Units& units, Row unit);

// Steers a unit on open ground along its route. Returns false once it has
// arrived.
bool March(Context& context, Row unit);

}  // namespace retake::rts

#endif  // SIM_SERVER_RTS_SYSTEMS_MARCHING_H_
