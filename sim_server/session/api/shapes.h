#ifndef SIM_SERVER_SESSION_API_SHAPES_H_
#define SIM_SERVER_SESSION_API_SHAPES_H_

#include <utility>

#include "sim_server/session/api.h"
#include "sim_server/session/views.h"

// The shapes that several calls have in common.
namespace retake::api {

// A change that is one command on the workspace.
template <typename Request>
StatusResult ChangeBy(Session& session, const Request& request,
                      absl::Status (*command)(Workspace&, const Request&)) {
  return session.Change(request.caller(), [&](Workspace& space) {
    return command(space, request);
  });
}

// A command that stores nothing of its own, and so waits for no disk.
template <typename Request>
StatusResult TellBy(Session& session, const Request& request,
                    absl::Status (*command)(Workspace&, const Request&)) {
  return session.Ask<v1::SessionStatus>(
      request.caller(), [&](Workspace& space) -> StatusResult {
        RETURN_IF_ERROR(command(space, request));
        return StatusOf(space);
      });
}

// The last message of long work whose result is the status.
inline WorkResult Ending(StatusResult status) {
  v1::Progress last;
  ASSIGN_OR_RETURN(*last.mutable_status(), std::move(status));
  return last;
}

inline StatusResult SyncedStatus(Session& session, const v1::Caller& caller) {
  return session.Change(InEpoch(caller, 0),
                        [](Workspace& /*space*/) { return absl::OkStatus(); });
}

}  // namespace retake::api

#endif  // SIM_SERVER_SESSION_API_SHAPES_H_
