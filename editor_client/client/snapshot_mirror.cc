#include "editor_client/client/snapshot_mirror.h"

#include <utility>

#include "common/scene_delta.h"
#include "common/status.h"

namespace retake::client {

absl::Status SnapshotMirror::Advance() {
  ASSIGN_OR_RETURN(v1::Snapshot frame, stream_->Next());
  if (frame.has_scene()) {
    scene_ = std::move(*frame.mutable_scene());
  } else if (frame.has_delta()) {
    if (absl::Status applied = ApplyDelta(frame.delta(), scene_);
        !applied.ok()) {
      // Later deltas would build on the one that was lost.
      Cancel();
      return applied;
    }
  }
  status_ = std::move(*frame.mutable_status());
  return absl::OkStatus();
}

}  // namespace retake::client
