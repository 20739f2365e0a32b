#ifndef EDITOR_CLIENT_CLIENT_SNAPSHOT_MIRROR_H_
#define EDITOR_CLIENT_CLIENT_SNAPSHOT_MIRROR_H_

#include <memory>

#include "absl/status/statusor.h"
#include "retake/v1/snapshot.pb.h"

namespace retake::client {

// A whole frame, then deltas, and a whole frame again after each outage.
class SnapshotStream {
 public:
  struct News {
    v1::Snapshot frame = {};
    // If this is an error, the connection has been lost, and there is no frame.
    absl::Status outage = {};
  };

  virtual ~SnapshotStream() = default;
  // Waits for news. Once it has failed, it always does.
  virtual absl::StatusOr<News> Next() = 0;
  // Makes Next fail with kCancelled. Safe to call from any thread.
  virtual void Cancel() = 0;
};

// A local copy of what a session shows. Used by one thread, except for Cancel.
class SnapshotMirror {
 public:
  enum class SceneChange {
    kNone,
    // It was replaced or dropped.
    kWhole,
    // delta() says how.
    kDelta,
  };

  explicit SnapshotMirror(std::unique_ptr<SnapshotStream> stream)
      : stream_(std::move(stream)) {}

  // Waits for the next frame and takes it in. The first comes at once. A slow
  // caller misses frames, but always reaches the newest.
  //
  // It also returns, once, when the connection is lost. The next call waits for
  // as long as the server is away, and then brings a whole frame. An error is
  // final: the mirror was cancelled, or the server refuses it.
  absl::Status Advance();
  // Ends the wait in Advance, and the stream.
  void Cancel() { stream_->Cancel(); }

  // While the connection is lost, this says why, and the rest is stale.
  const absl::Status& outage() const { return outage_; }
  bool connected() const { return outage_.ok(); }

  const v1::SessionStatus& status() const { return status_; }
  // False in recovery, and if no pictures were asked for.
  bool has_scene() const { return has_scene_; }
  // Empty if there is none.
  const v1::Scene& scene() const { return scene_; }

  // What the last Advance did to the scene.
  SceneChange change() const { return change_; }
  const v1::SceneDelta& delta() const { return delta_; }

 private:
  std::unique_ptr<SnapshotStream> stream_;
  absl::Status outage_;
  v1::SessionStatus status_;
  bool has_scene_ = false;
  v1::Scene scene_;
  SceneChange change_ = SceneChange::kNone;
  v1::SceneDelta delta_;
};

}  // namespace retake::client

#endif  // EDITOR_CLIENT_CLIENT_SNAPSHOT_MIRROR_H_
