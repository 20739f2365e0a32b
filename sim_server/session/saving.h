#ifndef SIM_SERVER_SESSION_SAVING_H_
#define SIM_SERVER_SESSION_SAVING_H_

#include <string>

#include "sim_server/session/session.h"
#include "sim_server/session/workspace.h"

// Turning a session's work into files. The client writes them, so the work
// counts as saved only when it sends the receipt back.
namespace retake {

OutgoingFile SaveScenario(const Revision& revision);

absl::Status CheckHasTake(const Workspace& space);
absl::StatusOr<OutgoingFile> ExportTake(Workspace& space);

absl::Status ConfirmSaved(Workspace& space, const std::string& receipt);

}  // namespace retake

#endif  // SIM_SERVER_SESSION_SAVING_H_
