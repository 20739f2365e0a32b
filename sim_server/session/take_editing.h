#ifndef SIM_SERVER_SESSION_TAKE_EDITING_H_
#define SIM_SERVER_SESSION_TAKE_EDITING_H_

#include "retake/v1/session.pb.h"
#include "sim_server/session/workspace.h"

// Commands on whole takes.
namespace retake {

// `what` is the kind of thing that is named.
absl::Status CheckLabel(std::string_view what, std::string_view name);
absl::Status CheckHasTake(const Workspace& space);

absl::Status ForkTake(Workspace& space, const v1::ForkRequest& request);
absl::Status RenameTake(Workspace& space, const v1::RenameTakeRequest& request);
absl::Status DeleteTake(Workspace& space, const v1::DeleteTakeRequest& request);

}  // namespace retake

#endif  // SIM_SERVER_SESSION_TAKE_EDITING_H_
