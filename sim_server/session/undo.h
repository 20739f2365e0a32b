#ifndef SIM_SERVER_SESSION_UNDO_H_
#define SIM_SERVER_SESSION_UNDO_H_

#include "retake/v1/sharing.pb.h"
#include "sim_server/session/workspace.h"

// Each designer's undo and redo.
namespace retake {

// Of the caller's edit, which the reply names.
absl::StatusOr<v1::StoredReply> Undo(Workspace& space);
absl::StatusOr<v1::StoredReply> Redo(Workspace& space);

// Drops the caller's next undo step, and leaves its edit as it is.
absl::StatusOr<v1::StoredReply> SkipUndo(Workspace& space);
// The conflict, if another has since changed what `user` would undo.
absl::Status UndoObstacle(const Workspace& space, const std::string& user);

v1::UndoHistory HistoryOf(const Workspace& space);

}  // namespace retake

#endif  // SIM_SERVER_SESSION_UNDO_H_
