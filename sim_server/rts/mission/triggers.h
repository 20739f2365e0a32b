#ifndef SIM_SERVER_RTS_MISSION_TRIGGERS_H_
#define SIM_SERVER_RTS_MISSION_TRIGGERS_H_

#include "absl/status/status.h"
#include "sim_server/rts/systems/context.h"

namespace retake::rts {

// Notes where the units stand, before anything in the step moves them.
void PrepareTriggers(Context& context);

// Ends the step under way: fades the light, then tries each enabled trigger in
// the order of their names. An error names the trigger and the place in it.
absl::Status RunTriggers(Context& context);

}  // namespace retake::rts

#endif  // SIM_SERVER_RTS_MISSION_TRIGGERS_H_
