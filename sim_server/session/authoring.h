#ifndef SIM_SERVER_SESSION_AUTHORING_H_
#define SIM_SERVER_SESSION_AUTHORING_H_

#include <string>
#include <vector>

#include "retake/v1/session.pb.h"
#include "sim_server/session/workspace.h"

// Commands that edit the scenario, or intervene in a take.
namespace retake {

// The reply holds the ids of the objects added, and any warnings.
absl::StatusOr<v1::StoredReply> Transact(Workspace& space,
                                         v1::Transaction transaction);
// Refuses what Transact would, but changes nothing, and allows no edits at all.
absl::Status Rehearse(Workspace& space, const v1::Transaction& transaction);

// Gives a UUID to each new object that lacks one, and returns their ids.
std::vector<EntityId> NameAdditions(v1::Transaction& transaction);
std::string LabelOf(const v1::Transaction& transaction);

// The parts of a transaction, for commands that do more. The first makes the
// caller's undo step, the second notes a revision in it, and the third files
// it.
v1::StoredAction NewAction(const Workspace& space, std::string label);
absl::Status EditScenario(Workspace& space, const v1::Transaction& transaction,
                          v1::StoredAction& action);
v1::StoredReply Conclude(Workspace& space, v1::StoredAction action,
                         const Revision& before);

// Adds a warning for each reference that an edit has left dangling.
void WarnOfDangling(const Revision& before, const Revision& after,
                    v1::StoredReply& reply);

}  // namespace retake

#endif  // SIM_SERVER_SESSION_AUTHORING_H_
