#ifndef SIM_SERVER_SESSION_REPLAYS_LIVE_REPLAYS_H_
#define SIM_SERVER_SESSION_REPLAYS_LIVE_REPLAYS_H_

#include <chrono>
#include <memory>
#include <string>
#include <vector>

#include "sim_server/session/options.h"
#include "sim_server/session/replays/folder_recorder.h"
#include "sim_server/session/replays/replay_feed.h"

namespace retake {

// The replays that are written while a session's take is played: its clients',
// and the server's own. Used only by the session's thread.
class LiveReplays {
 public:
  LiveReplays(const std::string& session, const SessionOptions& options)
      : head_start_(options.order_head_start),
        recorder_(options.record_folder, session) {}
  LiveReplays(const LiveReplays&) = delete;
  LiveReplays& operator=(const LiveReplays&) = delete;
  ~LiveReplays();

  void Add(std::shared_ptr<ReplayFeed> feed, Workspace& space);
  // Follows every stored change. A new order is written before this returns,
  // and so before it can crash the game, unless a disk or reader is too slow.
  void Update(Workspace& space);
  void Close(const absl::Status& why);

 private:
  void DropEnded();

  const std::chrono::milliseconds head_start_;
  FolderRecorder recorder_;
  std::vector<std::shared_ptr<ReplayFeed>> feeds_;
  // The recorder's, which is kept up to date even if its file has failed.
  std::shared_ptr<ReplayFeed> recording_;
};

}  // namespace retake

#endif  // SIM_SERVER_SESSION_REPLAYS_LIVE_REPLAYS_H_
