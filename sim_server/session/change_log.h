#ifndef SIM_SERVER_SESSION_CHANGE_LOG_H_
#define SIM_SERVER_SESSION_CHANGE_LOG_H_

#include <cstdint>
#include <string>

#include "retake/v1/sharing.pb.h"
#include "sim_server/session/workspace.h"

// Who changed what. It lives in the store alone, as a ring of entries.
namespace retake {

// Notes what the caller has done, such as "stop the test". `revision` is the
// one that this made, if any.
void LogChange(Workspace& space, std::string text, uint64_t revision = 0);

// Writes entries again, for a session that has started afresh.
void RestoreChanges(Workspace& space, const v1::ChangeLog& log);

absl::StatusOr<v1::ChangeLog> ListChanges(const Workspace& space,
                                          const v1::ChangesRequest& request);

}  // namespace retake

#endif  // SIM_SERVER_SESSION_CHANGE_LOG_H_
