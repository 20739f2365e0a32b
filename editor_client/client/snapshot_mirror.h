#ifndef EDITOR_CLIENT_CLIENT_SNAPSHOT_MIRROR_H_
#define EDITOR_CLIENT_CLIENT_SNAPSHOT_MIRROR_H_

#include <memory>

#include "absl/status/statusor.h"
#include "retake/v1/snapshot.pb.h"

namespace retake::client {

// A whole frame, then deltas.
class SnapshotStream {
 public:
  virtual ~SnapshotStream() = default;
  // Waits for a frame. Once it has failed, it always does.
  virtual absl::StatusOr<v1::Snapshot> Next() = 0;
  // Makes Next fail with kCancelled. Safe to call from any thread.
  virtual void Cancel() = 0;
};

// A local copy of what a session shows. Used by one thread, except for Cancel.
class SnapshotMirror {
 public:
  explicit SnapshotMirror(std::unique_ptr<SnapshotStream> stream)
      : stream_(std::move(stream)) {}

  // Waits for the next frame and takes it in. The first comes at once. A slow
  // caller misses frames, but always reaches the newest.
  absl::Status Advance();
  // Ends the wait in Advance, and the stream.
  void Cancel() { stream_->Cancel(); }

  const v1::SessionStatus& status() const { return status_; }
  const v1::Scene& scene() const { return scene_; }

 private:
  std::unique_ptr<SnapshotStream> stream_;
  v1::SessionStatus status_;
  v1::Scene scene_;
};

}  // namespace retake::client

#endif  // EDITOR_CLIENT_CLIENT_SNAPSHOT_MIRROR_H_
