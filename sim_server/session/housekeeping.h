#ifndef SIM_SERVER_SESSION_HOUSEKEEPING_H_
#define SIM_SERVER_SESSION_HOUSEKEEPING_H_

#include "retake/v1/impact.pb.h"
#include "sim_server/session/workspace.h"

namespace retake {

// What a session does by itself shortly after a change.
absl::Status KeepHouse(Workspace& space);

v1::StorageReport PruneAndMeasure(Workspace& space);

void UnpinCheckpoints(const Surroundings& session);

}  // namespace retake

#endif  // SIM_SERVER_SESSION_HOUSEKEEPING_H_
