#include "editor_client/client/snapshot_mirror.h"

#include <utility>

#include "common/scene_delta.h"
#include "common/status.h"

namespace retake::client {

absl::Status SnapshotMirror::Advance() {
  change_ = SceneChange::kNone;
  delta_.Clear();
  ASSIGN_OR_RETURN(SnapshotStream::News news, stream_->Next());
  outage_ = news.outage;
  if (!connected()) return absl::OkStatus();
  v1::Snapshot& frame = news.frame;
  if (frame.has_delta()) {
    if (absl::Status applied = ApplyDelta(frame.delta(), scene_);
        !applied.ok()) {
      // Later deltas would build on the one that was lost.
      Cancel();
      return applied;
    }
    delta_ = std::move(*frame.mutable_delta());
    change_ = SceneChange::kDelta;
  } else if (frame.has_scene() || has_scene_) {
    has_scene_ = frame.has_scene();
    scene_ = std::move(*frame.mutable_scene());
    change_ = SceneChange::kWhole;
  }
  status_ = std::move(*frame.mutable_status());
  return absl::OkStatus();
}

}  // namespace retake::client
