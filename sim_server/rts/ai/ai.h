#ifndef SIM_SERVER_RTS_AI_AI_H_
#define SIM_SERVER_RTS_AI_AI_H_

#include "sim_server/rts/systems/context.h"

namespace retake::rts {

// Lets the AI player whose turn it is, if any, give its orders. The indexes
// must be fresh, and are so afterwards.
void RunAi(Context& context);

}  // namespace retake::rts

#endif  // SIM_SERVER_RTS_AI_AI_H_
