#ifndef SIM_SERVER_SESSION_RESOLVING_H_
#define SIM_SERVER_SESSION_RESOLVING_H_

#include "retake/v1/session.pb.h"
#include "sim_server/session/workspace.h"

namespace retake {

// The objects that people mean by names, ids and places.
absl::StatusOr<v1::ResolveResponse> ResolveAll(
    Workspace& space, const v1::ResolveRequest& request);

}  // namespace retake

#endif  // SIM_SERVER_SESSION_RESOLVING_H_
