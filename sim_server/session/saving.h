#ifndef SIM_SERVER_SESSION_SAVING_H_
#define SIM_SERVER_SESSION_SAVING_H_

#include <string>

#include "sim_server/session/workspace.h"

// Turning a session's work into files. The client writes them, so the work
// counts as saved only when it sends the receipt back.
namespace retake {

// A file for a client, and what ConfirmSaved needs to hear of it.
struct OutgoingFile {
  std::string content;
  std::string receipt;
};

OutgoingFile SaveScenario(const Revision& revision);

absl::StatusOr<OutgoingFile> ExportTake(Workspace& space);
// The take up to the playhead, with the state there.
absl::StatusOr<OutgoingFile> SaveGame(Workspace& space);

absl::Status ConfirmSaved(Workspace& space, const std::string& receipt);

}  // namespace retake

#endif  // SIM_SERVER_SESSION_SAVING_H_
