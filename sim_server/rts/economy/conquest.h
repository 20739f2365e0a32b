#ifndef SIM_SERVER_RTS_ECONOMY_CONQUEST_H_
#define SIM_SERVER_RTS_ECONOMY_CONQUEST_H_

#include "sim_server/rts/systems/context.h"

namespace retake::rts {

// Decides defeats and victories, if the scenario is won by conquest.
void JudgeConquest(Context& context);

}  // namespace retake::rts

#endif  // SIM_SERVER_RTS_ECONOMY_CONQUEST_H_
