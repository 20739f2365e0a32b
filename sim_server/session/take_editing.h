#ifndef SIM_SERVER_SESSION_TAKE_EDITING_H_
#define SIM_SERVER_SESSION_TAKE_EDITING_H_

#include "retake/v1/session.pb.h"
#include "sim_server/session/workspace.h"

// Commands on whole takes and their markers.
namespace retake {

absl::Status CheckHasTake(const Workspace& space);

absl::Status ForkTake(Workspace& space, const v1::ForkRequest& request);
absl::Status RenameTake(Workspace& space, const v1::RenameTakeRequest& request);
absl::Status DeleteTake(Workspace& space, const v1::DeleteTakeRequest& request);
absl::Status SetMarker(Workspace& space, const v1::MarkerRequest& request);

// Replaces any marker of the same name.
void PutMarker(v1::Marker marker, v1::StoredTake& take);

}  // namespace retake

#endif  // SIM_SERVER_SESSION_TAKE_EDITING_H_
