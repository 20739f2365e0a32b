#ifndef SIM_SERVER_SESSION_RECOVERY_H_
#define SIM_SERVER_SESSION_RECOVERY_H_

#include "retake/v1/sharing.pb.h"
#include "sim_server/session/workspace.h"

namespace retake {

// Tries Stop again, after putting back the saved scenario if that is asked for.
absl::Status Recover(Workspace& space, const v1::RecoverRequest& request);

}  // namespace retake

#endif  // SIM_SERVER_SESSION_RECOVERY_H_
