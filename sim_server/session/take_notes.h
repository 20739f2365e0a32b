#ifndef SIM_SERVER_SESSION_TAKE_NOTES_H_
#define SIM_SERVER_SESSION_TAKE_NOTES_H_

#include "retake/v1/replay.pb.h"
#include "retake/v1/session.pb.h"
#include "sim_server/session/workspace.h"

// What is said about a take: its markers, its note and its expectations.
namespace retake {

absl::Status SetMarker(Workspace& space, const v1::MarkerRequest& request);
// Replaces any marker of the same name.
void PutMarker(v1::Marker marker, v1::StoredTake& take);

absl::Status SetNotes(Workspace& space, const v1::NotesRequest& request);

// Holds a replay to the limits that those commands have.
absl::Status CheckNotesOf(const v1::ReplayHeader& header);

}  // namespace retake

#endif  // SIM_SERVER_SESSION_TAKE_NOTES_H_
