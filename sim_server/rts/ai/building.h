#ifndef SIM_SERVER_RTS_AI_BUILDING_H_
#define SIM_SERVER_RTS_AI_BUILDING_H_

#include "sim_server/rts/ai/turn.h"

namespace retake::rts::ai {

// Finds builders for foundations that have none.
void TendFoundations(Turn& turn);

// A chief building, houses, stores and farms: what the economy cannot do
// without.
void BuildNecessities(Turn& turn);

// Buildings that train soldiers or research.
void BuildForWar(Turn& turn);

}  // namespace retake::rts::ai

#endif  // SIM_SERVER_RTS_AI_BUILDING_H_
