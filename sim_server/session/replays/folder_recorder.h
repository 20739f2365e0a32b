#ifndef SIM_SERVER_SESSION_REPLAYS_FOLDER_RECORDER_H_
#define SIM_SERVER_SESSION_REPLAYS_FOLDER_RECORDER_H_

#include <cstdint>
#include <filesystem>
#include <future>
#include <list>
#include <memory>
#include <string>
#include <utility>

#include "sim_server/session/replays/replay_feed.h"

namespace retake {

// Decides when a session's play needs a new replay in a folder, and writes each
// on a thread of its own. Destroying it waits for those, so close the feeds
// first.
class FolderRecorder {
 public:
  FolderRecorder(std::filesystem::path folder, std::string session)
      : folder_(std::move(folder)), session_(std::move(session)) {}

  // Sees the session after every change. Returns a feed to be kept up to date
  // if the take has been played beyond what is recorded, and is valid.
  // Otherwise null.
  std::shared_ptr<ReplayFeed> BeginIfDue(const Workspace& space);

 private:
  // Whether the take under test has gained ticks or an order since the last
  // call.
  bool WasPlayed(const Workspace& space);

  const std::filesystem::path folder_;
  const std::string session_;
  struct Seen {
    uint64_t epoch = 0;
    uint64_t take = 0;
    Tick end = 0;
    uint64_t stamp = 0;
  } seen_;
  // Whether the take that was seen has play that no file holds.
  bool unrecorded_ = false;
  std::shared_ptr<ReplayFeed> feed_;
  std::list<std::future<void>> writers_;
};

}  // namespace retake

#endif  // SIM_SERVER_SESSION_REPLAYS_FOLDER_RECORDER_H_
