#ifndef SIM_SERVER_SESSION_FRAME_FEED_H_
#define SIM_SERVER_SESSION_FRAME_FEED_H_

#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>

#include "absl/status/statusor.h"
#include "retake/v1/snapshot.pb.h"

namespace retake {

// Holds a session's newest frame for its watchers. Nothing queues, so a slow
// watcher skips frames and delays nobody. Safe to use from any thread.
class FrameFeed {
 public:
  void Publish(v1::SessionStatus status,
               std::shared_ptr<const v1::Scene> scene);
  // Ends every reader's stream.
  void Close();
  // Whether anyone would see a frame.
  bool watched() const;

 private:
  friend class FrameReader;

  struct Frame {
    uint64_t number = 0;
    v1::SessionStatus status;
    std::shared_ptr<const v1::Scene> scene;
  };

  mutable std::mutex mutex_;
  std::condition_variable changed_;
  Frame newest_;         // mutex_
  int readers_ = 0;      // mutex_
  bool closed_ = false;  // mutex_
};

// One watcher's place in a feed.
class FrameReader {
 public:
  explicit FrameReader(std::shared_ptr<FrameFeed> feed);
  FrameReader(const FrameReader&) = delete;
  FrameReader& operator=(const FrameReader&) = delete;
  ~FrameReader();

  // The newest frame: whole the first time, then as a delta. Empty if there is
  // no new one within `patience`. Fails with kUnavailable once the feed closes.
  absl::StatusOr<std::optional<v1::Snapshot>> Next(
      std::chrono::milliseconds patience);

 private:
  std::shared_ptr<FrameFeed> feed_;
  FrameFeed::Frame last_;
};

}  // namespace retake

#endif  // SIM_SERVER_SESSION_FRAME_FEED_H_
