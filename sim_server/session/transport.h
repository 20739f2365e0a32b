#ifndef SIM_SERVER_SESSION_TRANSPORT_H_
#define SIM_SERVER_SESSION_TRANSPORT_H_

#include <chrono>
#include <string_view>

#include "sim_server/session/workspace.h"

// Commands that move through time and between modes.
namespace retake {

absl::Status EnterMode(Workspace& space, v1::Mode mode);
// Leaves a frozen mode as it is.
void Pause(Workspace& space);

// Pauses and says why. A playhead that the game could not reach goes back to
// the last tick that it did, lest every look at the session repeat the failure.
void NoteGameFailure(Workspace& space, const absl::Status& failure);

absl::Status CheckWithinTake(const Workspace& space, Tick tick);
absl::Status Seek(Workspace& space, Tick tick);
absl::Status SwitchTake(Workspace& space, std::string_view name);
// In a test: shows `take` at `tick`, or at its end if it is shorter.
absl::Status ShowTake(Workspace& space, const Take& take, Tick tick);

// Before the take's end, forks a new take at the playhead and switches to it.
void ForkUnlessAtEnd(Workspace& space);

// Enters play, and returns the tick that lies `ticks` ahead.
absl::StatusOr<Tick> BeginRun(Workspace& space, Tick ticks);
// Records from the take's end towards `to`. A failure of the game pauses.
absl::StatusOr<Outcome> RecordTowards(Workspace& space, Tick to,
                                      Deadline deadline);
// One tick on: along the recording, or recording at its end.
absl::StatusOr<Outcome> StepOnce(Workspace& space);

absl::Status SetPace(Workspace& space, const v1::Pace& pace);
// How often play or playback moves, and how far.
struct Beat {
  std::chrono::steady_clock::duration period;
  Tick ticks;
};
Beat BeatOf(const Workspace& space, v1::Mode mode);
// What play and playback do on each beat.
absl::Status FollowClock(Workspace& space);

}  // namespace retake

#endif  // SIM_SERVER_SESSION_TRANSPORT_H_
