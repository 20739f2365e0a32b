#ifndef SIM_SERVER_RTS_SYSTEMS_WEAPONS_H_
#define SIM_SERVER_RTS_SYSTEMS_WEAPONS_H_

#include "sim_server/rts/systems/context.h"

namespace retake::rts {

// Lands the missiles that are due, and lets units and buildings strike and
// shoot. The blows go into `context.hits`.
void UseWeapons(Context& context);

}  // namespace retake::rts

#endif  // SIM_SERVER_RTS_SYSTEMS_WEAPONS_H_
