#ifndef SIM_SERVER_SESSION_JOINING_H_
#define SIM_SERVER_SESSION_JOINING_H_

#include "sim_server/session/long_work.h"
#include "sim_server/session/opening.h"

namespace retake {

// Adds a replay to the session as a take and shows it, if that is what
// `request` means there. False if the opening is to replace the session
// instead.
//
// The replay is first simulated under its own scenario, on the caller's thread,
// and then joins in one command. So its states are those that the player saw,
// and whatever has changed since puts them in doubt as an edit would.
absl::StatusOr<bool> JoinIfDue(Session& session, const v1::OpenRequest& request,
                               const Opening& opening,
                               const ProgressSink& progress);

}  // namespace retake

#endif  // SIM_SERVER_SESSION_JOINING_H_
