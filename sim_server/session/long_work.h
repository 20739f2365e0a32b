#ifndef SIM_SERVER_SESSION_LONG_WORK_H_
#define SIM_SERVER_SESSION_LONG_WORK_H_

#include <cstdint>
#include <functional>
#include <memory>

#include "sim_server/session/repair.h"
#include "sim_server/session/session.h"
#include "sim_server/timeline/frozen_take.h"
#include "sim_server/timeline/rerun.h"

// Long work runs on its caller's thread: in short slices that it sends to the
// session's thread one by one, or on a frozen copy of a take.
namespace retake {

// Called now and then on the caller's thread. Returning false cancels the work.
using ProgressSink = std::function<bool(const v1::Progress&)>;

inline bool GoesOn(const ProgressSink& sink, const v1::Progress& progress) {
  return !sink || sink(progress);
}

// The longest that a slice makes another request wait.
Deadline EndOfSlice();

// The result is an error of the session or store; the outcome is the game's.
absl::StatusOr<Outcome> Finish(Session& session, Resimulation work,
                               const v1::Caller& caller,
                               const ProgressSink& progress);

// First simulates what can be of the ticks that no chain holds yet.
absl::StatusOr<std::unique_ptr<FrozenTake>> Freeze(Workspace& space,
                                                   const Take& take);

Rerun::Source RerunSource(const Workspace& space, const Take& take);

// Passes on at most twenty pulses a second.
Pulse Throttled(Pulse pulse);
// Reports to `sink`, and ends the work when that cancels or the server stops.
Pulse PulseTo(Session& session, const ProgressSink& sink);

}  // namespace retake

#endif  // SIM_SERVER_SESSION_LONG_WORK_H_
