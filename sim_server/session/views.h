#ifndef SIM_SERVER_SESSION_VIEWS_H_
#define SIM_SERVER_SESSION_VIEWS_H_

#include "retake/v1/session.pb.h"
#include "retake/v1/snapshot.pb.h"
#include "sim_server/session/workspace.h"

// What clients are shown of a workspace.
namespace retake {

// For the caller. Works even when the game cannot show the playhead: the notice
// then says why.
v1::SessionStatus StatusOf(Workspace& space);
absl::StatusOr<v1::Snapshot> SnapshotOf(Workspace& space, bool with_scene);

// Gives each watcher their frame.
void PublishFrames(Workspace& space);

v1::TakeList TakesOf(const Workspace& space);

}  // namespace retake

#endif  // SIM_SERVER_SESSION_VIEWS_H_
