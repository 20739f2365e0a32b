#ifndef SIM_SERVER_SESSION_REPLAYS_REPLAY_FEED_H_
#define SIM_SERVER_SESSION_REPLAYS_REPLAY_FEED_H_

#include <chrono>
#include <condition_variable>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <utility>

#include "common/replay_writer.h"
#include "sim_server/session/replays/take_cursor.h"
#include "sim_server/session/saving.h"

namespace retake {

// Carries a growing take from the session's thread to one reader. What the
// reader has not fetched yet is merged and kept, so a slow one misses nothing.
class ReplayFeed {
 public:
  using Clock = std::chrono::steady_clock;

  explicit ReplayFeed(std::optional<Tick> checkpoint_interval)
      : cursor_(checkpoint_interval) {}

  // These are for the session's thread.
  // Passes on what the take has gained, or closes the feed. Returns whether
  // that holds an order.
  bool Update(Workspace& space);
  // Waits until the reader has dealt with all of it, unless it is known to lag.
  void AwaitDelivery(Clock::time_point since, Clock::duration patience);
  // Ends the replay, and then the stream with the error `why`.
  void Close(const absl::Status& why);
  bool closed() const;
  bool abandoned() const;

 private:
  friend class ReplayStream;

  TakeCursor cursor_;
  mutable std::mutex mutex_;
  std::condition_variable changed_;
  ReplayGrowth unread_;  // mutex_
  // Whether the reader is still dealing with what it fetched last.
  bool delivering_ = false;  // mutex_
  // How long it took over that.
  Clock::duration last_delivery_{};  // mutex_
  bool overdue_ = false;             // mutex_
  bool abandoned_ = false;           // mutex_
  absl::Status closed_;              // mutex_
};

// The reader's end of a feed, which turns it into the bytes of a replay file.
class ReplayStream {
 public:
  explicit ReplayStream(std::shared_ptr<ReplayFeed> feed)
      : feed_(std::move(feed)) {}
  ReplayStream(const ReplayStream&) = delete;
  ReplayStream& operator=(const ReplayStream&) = delete;
  ~ReplayStream();

  // The file's next whole chunks, or none if there is no news within
  // `patience`. Calling again says that they are delivered. After the end mark,
  // or if no file can begin, it fails with the reason.
  absl::StatusOr<OutgoingFile> Next(std::chrono::milliseconds patience);

 private:
  absl::Status Encode(ReplayGrowth growth);

  std::shared_ptr<ReplayFeed> feed_;
  std::optional<ReplayWriter> writer_;
  std::string receipt_;
  ReplayFeed::Clock::time_point fetched_;
  absl::Status ended_;
};

}  // namespace retake

#endif  // SIM_SERVER_SESSION_REPLAYS_REPLAY_FEED_H_
