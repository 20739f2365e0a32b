#ifndef SIM_SERVER_SESSION_AUTHORING_H_
#define SIM_SERVER_SESSION_AUTHORING_H_

#include "retake/v1/session.pb.h"
#include "sim_server/session/workspace.h"

// Commands that read and edit the scenario, or intervene in a take.
namespace retake {

// The reply holds the ids of the objects added, and any warnings.
absl::StatusOr<v1::StoredReply> Transact(Workspace& space,
                                         v1::Transaction transaction);

// The two halves of a transaction on the scenario, for commands that do more.
// The first notes its revision in `action`; the second makes that an undo step.
absl::Status EditScenario(Workspace& space, const v1::Transaction& transaction,
                          v1::StoredAction& action);
v1::StoredReply Conclude(Workspace& space, v1::StoredAction action,
                         const Revision& before);

absl::StatusOr<v1::GetResponse> GetValue(Workspace& space,
                                         const v1::GetRequest& request);
absl::StatusOr<v1::ResolveResponse> ResolveAll(
    Workspace& space, const v1::ResolveRequest& request);

}  // namespace retake

#endif  // SIM_SERVER_SESSION_AUTHORING_H_
