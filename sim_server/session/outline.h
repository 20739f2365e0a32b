#ifndef SIM_SERVER_SESSION_OUTLINE_H_
#define SIM_SERVER_SESSION_OUTLINE_H_

#include "retake/v1/outline.pb.h"
#include "sim_server/session/workspace.h"

namespace retake {

absl::StatusOr<v1::OutlineUpdate> OutlineOf(Workspace& space,
                                            const v1::OutlineRequest& request);

}  // namespace retake

#endif  // SIM_SERVER_SESSION_OUTLINE_H_
