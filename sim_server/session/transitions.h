#ifndef SIM_SERVER_SESSION_TRANSITIONS_H_
#define SIM_SERVER_SESSION_TRANSITIONS_H_

#include "sim_server/session/workspace.h"

// The ways into and out of a test. Each is a list of steps, of which watchers
// are told. An error names its step, and the command is then taken back whole.
namespace retake {

// From design to a test mode, showing `take` or, if that is null, a new one.
absl::Status EnterTest(Workspace& space, v1::Mode mode, const Take* take);
// From a test or from recovery to design.
absl::Status Stop(Workspace& space);

// The error of a transition whose step failed for `cause`.
absl::Status TransitionError(v1::Transition transition,
                             const absl::Status& cause);
// What a failed transition leaves: design as it was, or recovery.
void NoteFailure(Workspace& space, const v1::Transition& failure);

}  // namespace retake

#endif  // SIM_SERVER_SESSION_TRANSITIONS_H_
