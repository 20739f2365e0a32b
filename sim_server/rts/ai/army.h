#ifndef SIM_SERVER_RTS_AI_ARMY_H_
#define SIM_SERVER_RTS_AI_ARMY_H_

#include "sim_server/rts/ai/turn.h"

namespace retake::rts::ai {

// Sends the soldiers at home against enemies who are among its buildings.
void Defend(Turn& turn);

// Starts a wave when enough soldiers have gathered, and leads those that are
// out from one enemy to the next.
void Raid(Turn& turn);

}  // namespace retake::rts::ai

#endif  // SIM_SERVER_RTS_AI_ARMY_H_
