#ifndef SIM_SERVER_SESSION_UNDO_H_
#define SIM_SERVER_SESSION_UNDO_H_

#include <string>

#include "sim_server/session/workspace.h"

// Each designer's undo and redo. Both return what they did, for people.
namespace retake {

absl::StatusOr<std::string> Undo(Workspace& space, const std::string& author);
absl::StatusOr<std::string> Redo(Workspace& space, const std::string& author);

}  // namespace retake

#endif  // SIM_SERVER_SESSION_UNDO_H_
