#ifndef SIM_SERVER_RTS_SYSTEMS_DAMAGE_H_
#define SIM_SERVER_RTS_SYSTEMS_DAMAGE_H_

#include "sim_server/rts/systems/context.h"

namespace retake::rts {

// Adds to `context.hits`.
void BurnUnitsOnLava(Context& context);

// Applies and clears `context.hits`, and removes the dead. Two entities can
// kill each other in one tick.
void DealDamage(Context& context);

}  // namespace retake::rts

#endif  // SIM_SERVER_RTS_SYSTEMS_DAMAGE_H_
