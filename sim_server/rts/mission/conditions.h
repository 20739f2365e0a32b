#ifndef SIM_SERVER_RTS_MISSION_CONDITIONS_H_
#define SIM_SERVER_RTS_MISSION_CONDITIONS_H_

#include "absl/status/statusor.h"
#include "retake/v1/mission.pb.h"
#include "sim_server/rts/mission/cause.h"
#include "sim_server/rts/systems/context.h"

namespace retake::rts {

// Changes no state. It fails only if a script does.
absl::StatusOr<bool> Holds(Context& context, const v1::Condition& condition,
                           const Cause& cause);

}  // namespace retake::rts

#endif  // SIM_SERVER_RTS_MISSION_CONDITIONS_H_
