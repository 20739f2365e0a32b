#ifndef SIM_SERVER_RTS_EXAMPLES_RIVER_CROSSING_H_
#define SIM_SERVER_RTS_EXAMPLES_RIVER_CROSSING_H_

#include "retake/v1/scenario.pb.h"

namespace retake::rts {

// Player 1's army stands west of a river, and player 2's guards its one ford.
v1::Scenario RiverCrossing();

}  // namespace retake::rts

#endif  // SIM_SERVER_RTS_EXAMPLES_RIVER_CROSSING_H_
