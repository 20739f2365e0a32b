#include "sim_server/session/frame_feed.h"

#include <utility>

#include "common/scene_delta.h"
#include "common/status.h"

namespace retake {

void FrameFeed::Publish(v1::SessionStatus status,
                        std::shared_ptr<const v1::Scene> scene) {
  const std::lock_guard lock(mutex_);
  newest_ = {newest_.number + 1, std::move(status), std::move(scene)};
  changed_.notify_all();
}

void FrameFeed::Close() {
  const std::lock_guard lock(mutex_);
  closed_ = true;
  changed_.notify_all();
}

bool FrameFeed::watched() const {
  const std::lock_guard lock(mutex_);
  return readers_ > 0;
}

FrameReader::FrameReader(std::shared_ptr<FrameFeed> feed)
    : feed_(std::move(feed)) {
  const std::lock_guard lock(feed_->mutex_);
  ++feed_->readers_;
  // Frames are published only while someone watches, so this one may be stale.
  last_.number = feed_->newest_.number;
}

FrameReader::~FrameReader() {
  const std::lock_guard lock(feed_->mutex_);
  if (--feed_->readers_ == 0) feed_->newest_.scene.reset();
}

absl::StatusOr<std::optional<v1::Snapshot>> FrameReader::Next(
    std::chrono::milliseconds patience) {
  std::unique_lock lock(feed_->mutex_);
  const bool woken = feed_->changed_.wait_for(lock, patience, [this] {
    return feed_->closed_ || feed_->newest_.number != last_.number;
  });
  if (feed_->closed_) return Unavailable("the server is shutting down");
  if (!woken) return std::nullopt;
  const FrameFeed::Frame previous = std::exchange(last_, feed_->newest_);
  lock.unlock();

  v1::Snapshot snapshot;
  *snapshot.mutable_status() = last_.status;
  std::optional<v1::SceneDelta> delta;
  if (previous.scene != nullptr) {
    delta = DiffScenes(*previous.scene, *last_.scene);
  }
  if (delta) {
    *snapshot.mutable_delta() = *std::move(delta);
  } else {
    *snapshot.mutable_scene() = *last_.scene;
  }
  return snapshot;
}

}  // namespace retake
