#ifndef SIM_SERVER_RTS_AI_TRAINING_H_
#define SIM_SERVER_RTS_AI_TRAINING_H_

#include "sim_server/rts/ai/turn.h"

// What the buildings' queues are used for. Queues are kept short, so that
// little is paid in advance.
namespace retake::rts::ai {

void TrainWorkers(Turn& turn);

// Researches the cheapest technology on offer, once the economy is under way.
void ResearchTechnology(Turn& turn);

// Trains whichever kind of soldier it has fewest of.
void TrainSoldiers(Turn& turn);

}  // namespace retake::rts::ai

#endif  // SIM_SERVER_RTS_AI_TRAINING_H_
