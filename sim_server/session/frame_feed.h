#ifndef SIM_SERVER_SESSION_FRAME_FEED_H_
#define SIM_SERVER_SESSION_FRAME_FEED_H_

#include <chrono>
#include <condition_variable>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>

#include "absl/status/statusor.h"
#include "retake/v1/snapshot.pb.h"

namespace retake {

struct Frame {
  // The fields of the status that all members share, and the rest.
  std::shared_ptr<const v1::SessionStatus> shared;
  v1::SessionStatus own;
  // Null if there is no picture.
  std::shared_ptr<const v1::Scene> scene;
};

// Holds the newest frame for one watcher. Nothing queues, so a slow watcher
// skips frames and delays nobody. Safe to use from any thread.
class FrameFeed {
 public:
  // Calls `on_abandoned`, on the reader's thread, if the reader goes before the
  // feed is closed.
  FrameFeed(bool with_scenes, std::function<void()> on_abandoned)
      : with_scenes_(with_scenes), on_abandoned_(std::move(on_abandoned)) {}

  bool with_scenes() const { return with_scenes_; }
  bool abandoned() const;

  void Publish(Frame frame);
  // Sends the newest frame again, with `transition` in its status.
  void Announce(const v1::Transition& transition);
  // Ends the stream with the error `why`.
  void Close(absl::Status why);

 private:
  friend class FrameReader;

  const bool with_scenes_;
  const std::function<void()> on_abandoned_;
  mutable std::mutex mutex_;
  std::condition_variable changed_;
  Frame newest_;            // mutex_
  bool unread_ = false;     // mutex_
  bool abandoned_ = false;  // mutex_
  absl::Status closed_;     // mutex_
};

// The watcher's end of a feed.
class FrameReader {
 public:
  explicit FrameReader(std::shared_ptr<FrameFeed> feed)
      : feed_(std::move(feed)) {}
  FrameReader(const FrameReader&) = delete;
  FrameReader& operator=(const FrameReader&) = delete;
  ~FrameReader();

  // The newest frame: whole the first time, then as a delta. Empty if there is
  // no new one within `patience`. Fails once the feed closes.
  absl::StatusOr<std::optional<v1::Snapshot>> Next(
      std::chrono::milliseconds patience);

 private:
  std::shared_ptr<FrameFeed> feed_;
  std::shared_ptr<const v1::Scene> sent_;
};

}  // namespace retake

#endif  // SIM_SERVER_SESSION_FRAME_FEED_H_
