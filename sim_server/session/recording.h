#ifndef SIM_SERVER_SESSION_RECORDING_H_
#define SIM_SERVER_SESSION_RECORDING_H_

#include "retake/v1/session.pb.h"
#include "sim_server/session/workspace.h"

// Commands on the current take's recorded inputs.
namespace retake {

absl::StatusOr<v1::InputListing> ListInputs(const Workspace& space);

// The reply holds any warnings.
absl::StatusOr<v1::StoredReply> ReviseInputs(Workspace& space,
                                             const v1::ReviseRequest& request);

absl::Status RecordView(Workspace& space, const v1::ViewRequest& request);

}  // namespace retake

#endif  // SIM_SERVER_SESSION_RECORDING_H_
