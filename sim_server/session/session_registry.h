#ifndef SIM_SERVER_SESSION_SESSION_REGISTRY_H_
#define SIM_SERVER_SESSION_SESSION_REGISTRY_H_

#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <string>

#include "absl/status/statusor.h"
#include "sim_server/game/game.h"
#include "sim_server/session/long_work.h"
#include "sim_server/store/checkpoint_cache.h"
#include "sim_server/store/work_store.h"

namespace retake {

// The sessions of one data directory. Safe to use from any thread.
class SessionRegistry {
 public:
  // The arguments outlive the registry and its sessions.
  SessionRegistry(const Game& game, WorkStore& work,
                  CheckpointCache& checkpoints, SessionOptions options = {});
  ~SessionRegistry();

  const v1::GameInfo& game_info() const { return game_.info(); }
  absl::StatusOr<v1::SessionList> List();

  // Starts the caller's session afresh. `request.content` is the whole file.
  absl::StatusOr<v1::SessionStatus> Open(const v1::OpenRequest& request,
                                         const ProgressSink& progress);

  // The caller's session, loaded from the store on first use.
  absl::StatusOr<std::shared_ptr<Session>> Find(const v1::Caller& caller);

  // Ends long work and streams, and syncs the store. Later calls, also of
  // sessions, fail with kUnavailable.
  void Shutdown();

 private:
  absl::StatusOr<bool> IsStored(const std::string& name);
  absl::StatusOr<std::shared_ptr<Session>> Activate(const std::string& name);

  const Game& game_;
  WorkStore& work_;
  CheckpointCache& checkpoints_;
  SessionOptions options_;
  std::mutex mutex_;
  std::map<std::string, std::shared_ptr<Session>, std::less<>>
      sessions_;            // mutex_
  bool shut_down_ = false;  // mutex_
};

}  // namespace retake

#endif  // SIM_SERVER_SESSION_SESSION_REGISTRY_H_
