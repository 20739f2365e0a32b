#ifndef SIM_SERVER_SESSION_MODES_H_
#define SIM_SERVER_SESSION_MODES_H_

#include "absl/status/status.h"
#include "retake/v1/modes.pb.h"
#include "sim_server/session/workspace.h"

// The session's state machine. One table says what each mode allows, changes of
// mode included. It both refuses requests and tells clients what is available.
namespace retake {

// Refuses, saying why and what to do, unless the caller may take `action` now.
absl::Status CheckAllowed(v1::Action action, const Workspace& space);
// Every action, as CheckAllowed would answer `caller`.
void ListActions(const Workspace& space, const v1::Caller& caller,
                 v1::SessionStatus& status);

// The action that leads to `mode`.
absl::StatusOr<v1::Action> WayInto(v1::Mode mode);
v1::InputRoute InputRouteOf(v1::Mode mode);

// The last part of every change of mode.
void SwitchMode(Workspace& space, v1::Mode mode);

inline bool IsRunning(v1::Mode mode) {
  return mode == v1::MODE_PLAY || mode == v1::MODE_PLAYBACK;
}
inline bool IsTest(v1::Mode mode) {
  return IsRunning(mode) || mode == v1::MODE_PAUSED || mode == v1::MODE_EDIT;
}

}  // namespace retake

#endif  // SIM_SERVER_SESSION_MODES_H_
