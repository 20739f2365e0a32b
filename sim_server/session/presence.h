#ifndef SIM_SERVER_SESSION_PRESENCE_H_
#define SIM_SERVER_SESSION_PRESENCE_H_

#include "retake/v1/sharing.pb.h"
#include "sim_server/session/workspace.h"

// What members show each other of themselves.
namespace retake {

// The caller, who has been greeted.
absl::StatusOr<Member*> CallingMember(Workspace& space);

absl::Status SetPresence(Workspace& space, const v1::PresenceRequest& request);
absl::Status SeekPrivately(Workspace& space,
                           const v1::PrivateSeekRequest& request);

void ListMembers(const Workspace& space, v1::SessionStatus& status);

}  // namespace retake

#endif  // SIM_SERVER_SESSION_PRESENCE_H_
