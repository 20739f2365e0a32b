#include "sim_server/session/frame_feed.h"

#include <utility>

#include "common/scene_delta.h"

namespace retake {
namespace {

void AddPicture(const v1::Scene* sent, const v1::Scene& scene,
                v1::Snapshot& snapshot) {
  if (sent == &scene) {
    *snapshot.mutable_delta()->mutable_overlay() = scene.overlay();
  } else if (std::optional<v1::SceneDelta> delta =
                 sent != nullptr ? DiffScenes(*sent, scene) : std::nullopt) {
    *snapshot.mutable_delta() = *std::move(delta);
  } else {
    *snapshot.mutable_scene() = scene;
  }
}

}  // namespace

bool FrameFeed::abandoned() const {
  const std::lock_guard lock(mutex_);
  return abandoned_;
}

void FrameFeed::Publish(Frame frame) {
  if (!with_scenes_) frame.scene.reset();
  const std::lock_guard lock(mutex_);
  newest_ = std::move(frame);
  unread_ = true;
  changed_.notify_one();
}

void FrameFeed::Announce(const v1::Transition& transition) {
  const std::lock_guard lock(mutex_);
  if (newest_.shared == nullptr) return;
  *newest_.own.mutable_transition() = transition;
  unread_ = true;
  changed_.notify_one();
}

void FrameFeed::Close(absl::Status why) {
  const std::lock_guard lock(mutex_);
  closed_ = std::move(why);
  changed_.notify_one();
}

FrameReader::~FrameReader() {
  const std::lock_guard lock(feed_->mutex_);
  feed_->abandoned_ = true;
  // Under the lock, since the session may go as soon as the feed is closed.
  if (feed_->closed_.ok()) feed_->on_abandoned_();
}

absl::StatusOr<std::optional<v1::Snapshot>> FrameReader::Next(
    std::chrono::milliseconds patience) {
  std::unique_lock lock(feed_->mutex_);
  feed_->changed_.wait_for(lock, patience, [this] {
    return feed_->unread_ || !feed_->closed_.ok();
  });
  if (!feed_->closed_.ok()) return feed_->closed_;
  if (!std::exchange(feed_->unread_, false)) return std::nullopt;
  Frame frame = feed_->newest_;
  lock.unlock();

  v1::Snapshot snapshot;
  *snapshot.mutable_status() = std::move(frame.own);
  snapshot.mutable_status()->MergeFrom(*frame.shared);
  if (frame.scene != nullptr) AddPicture(sent_.get(), *frame.scene, snapshot);
  sent_ = std::move(frame.scene);
  return snapshot;
}

}  // namespace retake
