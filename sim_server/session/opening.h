#ifndef SIM_SERVER_SESSION_OPENING_H_
#define SIM_SERVER_SESSION_OPENING_H_

#include <optional>

#include "common/replay_file.h"
#include "retake/v1/session.pb.h"
#include "sim_server/session/workspace.h"

// Starting a session afresh.
namespace retake {

// What a session starts from, wholly checked.
struct Opening {
  RevisionPtr revision;
  std::optional<Replay> replay;
  // For the log of changes.
  std::string source = {};
};

// Needs no session, so bad input cannot touch one.
absl::StatusOr<Opening> PrepareOpening(const v1::OpenRequest& request,
                                       const Game& game);

// Refuses, saying what would be lost, if no file holds some of the work.
absl::Status CheckAllSaved(const Workspace& space,
                           const Opening* next = nullptr);

// Refuses, unless the caller is an admin, if some of that work is another's.
absl::Status CheckMayDiscard(const Workspace& space, const Opening& next);
absl::Status CheckMayDiscard(const Workspace& space, const Take& take);

// A take with the replay's recording and notes, and no states. It counts as
// saved.
const Take& AddTakeOf(const Replay& replay, std::string_view name,
                      TakeTable& takes);

// Puts what is amiss with a replay in the session's notice. `differing` is the
// first tick whose hash in the file is not the one that its own scenario gives
// here.
void WarnOfReplay(Workspace& space, const Replay& replay,
                  std::optional<Tick> differing);
void AddNotice(Workspace& space, std::string_view text);

// Fills an empty workspace, whose first revision gets the number `revision`. A
// replay's take is not simulated yet.
void Start(Workspace& space, const Opening& opening, uint64_t revision);

// Once the take is simulated, puts what is amiss with its replay in the notice,
// and resumes a saved game.
absl::Status FinishOpening(Workspace& space, const Replay& replay);

}  // namespace retake

#endif  // SIM_SERVER_SESSION_OPENING_H_
