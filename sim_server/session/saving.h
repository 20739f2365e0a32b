#ifndef SIM_SERVER_SESSION_SAVING_H_
#define SIM_SERVER_SESSION_SAVING_H_

#include <set>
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

OutgoingFile SaveScenario(const Revision& revision, uint64_t number);

// The session keeps a copy of the scenario that was last opened or saved.
void KeepAsSaved(Workspace& space, const Revision& revision, uint64_t number);
absl::StatusOr<v1::StoredScenario> LastSaved(const Workspace& space);
// Those whose edits have come since.
absl::StatusOr<std::set<std::string>> AuthorsSinceSave(const Workspace& space);

// For a replay that holds `take` up to `last`.
std::string ReceiptFor(const Take& take, Tick last);

absl::Status ConfirmSaved(Workspace& space, const std::string& receipt);

}  // namespace retake

#endif  // SIM_SERVER_SESSION_SAVING_H_
