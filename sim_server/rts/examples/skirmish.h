#ifndef SIM_SERVER_RTS_EXAMPLES_SKIRMISH_H_
#define SIM_SERVER_RTS_EXAMPLES_SKIRMISH_H_

#include "retake/v1/scenario.pb.h"

namespace retake::rts {

// Two AI players grow from equal villages on either side of a lake, and fight
// until one is left.
v1::Scenario LakeSkirmish();

}  // namespace retake::rts

#endif  // SIM_SERVER_RTS_EXAMPLES_SKIRMISH_H_
