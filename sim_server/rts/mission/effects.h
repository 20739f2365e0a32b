#ifndef SIM_SERVER_RTS_MISSION_EFFECTS_H_
#define SIM_SERVER_RTS_MISSION_EFFECTS_H_

#include <vector>

#include "absl/status/statusor.h"
#include "retake/v1/mission.pb.h"
#include "sim_server/rts/mission/cause.h"
#include "sim_server/rts/systems/context.h"

namespace retake::rts {

// Gives the ids of the entities that a `spawn` made. The effect's numbers must
// be within the bounds of their fields, and its texts UTF-8. One that names
// something that is gone is skipped, with an event. It fails if a script does,
// or if the state would outgrow a limit.
absl::StatusOr<std::vector<EntityId>> ApplyEffect(Context& context,
                                                  const v1::Effect& effect,
                                                  Cause& cause);

}  // namespace retake::rts

#endif  // SIM_SERVER_RTS_MISSION_EFFECTS_H_
