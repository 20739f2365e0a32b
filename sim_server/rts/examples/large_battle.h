#ifndef SIM_SERVER_RTS_EXAMPLES_LARGE_BATTLE_H_
#define SIM_SERVER_RTS_EXAMPLES_LARGE_BATTLE_H_

#include "retake/v1/scenario.pb.h"

namespace retake::rts {

// Triggers send two armies of 600 against each other, so it needs no orders.
v1::Scenario LargeBattle();

}  // namespace retake::rts

#endif  // SIM_SERVER_RTS_EXAMPLES_LARGE_BATTLE_H_
