#ifndef SIM_SERVER_RTS_SYSTEMS_STEP_H_
#define SIM_SERVER_RTS_SYSTEMS_STEP_H_

#include <span>

#include "absl/status/status.h"
#include "retake/v1/input.pb.h"
#include "sim_server/rts/systems/context.h"

namespace retake::rts {

// Runs every system once, with the orders among `inputs`.
// It fails if a trigger does, and the state is then of no use.
absl::Status StepOnce(Context& context, std::span<const v1::Input> inputs);

}  // namespace retake::rts

#endif  // SIM_SERVER_RTS_SYSTEMS_STEP_H_
