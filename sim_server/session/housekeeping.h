#ifndef SIM_SERVER_SESSION_HOUSEKEEPING_H_
#define SIM_SERVER_SESSION_HOUSEKEEPING_H_

#include "retake/v1/impact.pb.h"
#include "retake/v1/outline.pb.h"
#include "sim_server/session/workspace.h"

namespace retake {

// What a session does by itself shortly after a change.
absl::Status KeepHouse(Workspace& space);

v1::StorageReport PruneAndMeasure(Workspace& space);
v1::CheckpointList CheckpointsShown(const Workspace& space);

void UnpinCheckpoints(const Surroundings& session);

}  // namespace retake

#endif  // SIM_SERVER_SESSION_HOUSEKEEPING_H_
