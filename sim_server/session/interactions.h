#ifndef SIM_SERVER_SESSION_INTERACTIONS_H_
#define SIM_SERVER_SESSION_INTERACTIONS_H_

#include "retake/v1/sharing.pb.h"
#include "sim_server/session/workspace.h"

// Drags, strokes and half-typed fields. Until it is committed, an interaction
// is only drawn over the scene, so cancelling has nothing to put back.
namespace retake {

absl::Status BeginInteraction(Workspace& space,
                              const v1::BeginInteractionRequest& request);
absl::Status UpdateInteraction(Workspace& space,
                               const v1::UpdateInteractionRequest& request);
absl::StatusOr<v1::StoredReply> CommitInteraction(
    Workspace& space, const v1::InteractionRequest& request);
absl::Status CancelInteraction(Workspace& space,
                               const v1::InteractionRequest& request);

// Cancels those of scope now whose moment the playhead has left.
void CancelStrandedInteractions(Workspace& space);

}  // namespace retake

#endif  // SIM_SERVER_SESSION_INTERACTIONS_H_
