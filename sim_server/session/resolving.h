#ifndef SIM_SERVER_SESSION_RESOLVING_H_
#define SIM_SERVER_SESSION_RESOLVING_H_

#include "retake/v1/session.pb.h"
#include "sim_server/session/workspace.h"

// Commands that read the scenario by what people call its parts.
namespace retake {

absl::StatusOr<v1::GetResponse> GetValue(Workspace& space,
                                         const v1::GetRequest& request);
absl::StatusOr<v1::ResolveResponse> ResolveAll(
    Workspace& space, const v1::ResolveRequest& request);

}  // namespace retake

#endif  // SIM_SERVER_SESSION_RESOLVING_H_
