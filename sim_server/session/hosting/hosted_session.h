#ifndef SIM_SERVER_SESSION_HOSTING_HOSTED_SESSION_H_
#define SIM_SERVER_SESSION_HOSTING_HOSTED_SESSION_H_

#include <atomic>
#include <future>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "retake/v1/sharing.pb.h"
#include "sim_server/session/session.h"

namespace retake {

// A session in a registry: what it takes to list and to delete one.
class HostedSession {
 public:
  // Its mode and users.
  using Roll = v1::SessionList::Summary;

  HostedSession(const std::string& name, GameSource games, WorkStore& work,
                CheckpointCache& checkpoints, const SessionOptions& options);

  Session& session() { return session_; }
  // Refuses everything once the session is deleted.
  WorkStore& store() { return store_; }
  bool deleted() const { return store_.closed; }

  // Starts to find out who is here, unless that is under way.
  void CallRoll();
  // The answer or, if the session is busy until `deadline`, the one before.
  Roll AwaitRoll(std::chrono::steady_clock::time_point deadline);

  // Erases the records, ends the threads and streams, and frees the
  // checkpoints.
  absl::Status Delete(const v1::DeleteSessionRequest& request);

 private:
  // Commands may be queued behind a deletion. This keeps them from being
  // acknowledged, and from reaching a later session of the same name.
  class ClosableStore : public WorkStore {
   public:
    ClosableStore(WorkStore& real, absl::Status why)
        : why_closed(std::move(why)), real_(real) {}

    absl::StatusOr<std::optional<std::string>> Get(
        std::string_view key) override;
    absl::Status Scan(std::string_view prefix, const Visitor& visit) override;
    absl::Status Write(const WriteBatch& batch, Durability durability) override;

    std::atomic<bool> closed = false;
    const absl::Status why_closed;

   private:
    WorkStore& real_;
  };

  ClosableStore store_;
  CheckpointCache& checkpoints_;
  Session session_;
  std::mutex mutex_;
  std::shared_future<Roll> roll_;  // mutex_
  Roll last_roll_;                 // mutex_
};

}  // namespace retake

#endif  // SIM_SERVER_SESSION_HOSTING_HOSTED_SESSION_H_
