#ifndef SIM_SERVER_SESSION_HOSTING_SESSION_REGISTRY_H_
#define SIM_SERVER_SESSION_HOSTING_SESSION_REGISTRY_H_

#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <string>

#include "absl/status/statusor.h"
#include "retake/v1/sharing.pb.h"
#include "sim_server/game/game.h"
#include "sim_server/session/hosting/session_catalogue.h"
#include "sim_server/session/long_work.h"
#include "sim_server/store/checkpoint_cache.h"
#include "sim_server/store/work_store.h"

namespace retake {

class HostedSession;

// The sessions of one data directory. Safe to use from any thread. It waits for
// no session while it holds its lock, so a busy one delays no other.
class SessionRegistry {
 public:
  // The stores outlive the registry and its sessions.
  SessionRegistry(GameSource games, WorkStore& work,
                  CheckpointCache& checkpoints, SessionOptions options = {},
                  uint32_t max_sessions = UINT32_MAX);
  ~SessionRegistry();

  // Of the caller's session or, if there is none, of the game that a new one
  // would get.
  absl::StatusOr<v1::GameInfo> DescribeGame(const v1::Caller& caller);
  // Holds every session's records.
  WorkStore& work() { return work_; }
  absl::StatusOr<v1::SessionList> List();

  // Starts the caller's session afresh. `request.content` is the whole file.
  absl::StatusOr<v1::SessionStatus> Open(const v1::OpenRequest& request,
                                         const ProgressSink& progress);
  absl::Status Copy(const v1::CopySessionRequest& request);
  absl::Status Delete(const v1::DeleteSessionRequest& request);

  // The caller's session, loaded from the store on first use.
  absl::StatusOr<std::shared_ptr<Session>> Find(const v1::Caller& caller);

  // Ends long work and streams, and syncs the store. Later calls, also of
  // sessions, fail with kUnavailable.
  void Shutdown();

 private:
  using Hosted = std::shared_ptr<HostedSession>;
  using Table = std::map<std::string, Hosted>;

  absl::StatusOr<v1::SessionStatus> OpenIn(HostedSession& hosted,
                                           const v1::OpenRequest& request,
                                           const ProgressSink& progress);
  absl::StatusOr<Hosted> FindHosted(const v1::Caller& caller);
  // A name that the store lacks takes up a place, if `create` allows it.
  absl::StatusOr<Hosted> Activate(const std::string& name, bool create);
  // Drops a session that was deleted, or that never came to hold anything.
  void Release(const std::string& name, Hosted hosted);
  // Needs mutex_.
  absl::Status CheckHasRoom();

  const GameSource games_;
  WorkStore& work_;
  CheckpointCache& checkpoints_;
  const SessionCatalogue catalogue_;
  const SessionOptions options_;
  const uint32_t max_sessions_;
  std::mutex mutex_;
  Table sessions_;          // mutex_
  bool shut_down_ = false;  // mutex_
};

}  // namespace retake

#endif  // SIM_SERVER_SESSION_HOSTING_SESSION_REGISTRY_H_
