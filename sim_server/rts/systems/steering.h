#ifndef SIM_SERVER_RTS_SYSTEMS_STEERING_H_
#define SIM_SERVER_RTS_SYSTEMS_STEERING_H_

#include "sim_server/rts/systems/context.h"

namespace retake::rts {

// Decides where each unit wants to step, and fills `context.strides`.
void SteerUnits(Context& context);

}  // namespace retake::rts

#endif  // SIM_SERVER_RTS_SYSTEMS_STEERING_H_
