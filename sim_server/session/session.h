#ifndef SIM_SERVER_SESSION_SESSION_H_
#define SIM_SERVER_SESSION_SESSION_H_

#include <atomic>
#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <string>

#include "common/error_detail.h"
#include "retake/v1/session.pb.h"
#include "sim_server/session/command_loop.h"
#include "sim_server/session/session_core.h"
#include "sim_server/session/upkeep.h"

namespace retake {

// The same caller, tied to `epoch`, for the later commands of long work.
v1::Caller InEpoch(v1::Caller caller, uint64_t epoch);

// One named session: its thread, and the ways to get work onto it. They are
// safe to call from any other thread, and block until the work is done. What
// clients can ask of a session is in api.h.
class Session {
 public:
  using StatusResult = absl::StatusOr<v1::SessionStatus>;
  template <typename T>
  using Query = std::function<absl::StatusOr<T>(Workspace&)>;

  Session(std::string name, GameSource games, WorkStore& work,
          CheckpointCache& checkpoints, const SessionOptions& options);
  ~Session() { Shutdown(); }

  // Runs `query` as one command. The server's own work has an empty `caller`.
  template <typename T>
  absl::StatusOr<T> Ask(const v1::Caller& caller, const Query<T>& query,
                        Durability durability = Durability::kLogged) {
    absl::StatusOr<T> answer;
    RETURN_IF_ERROR(Do(
        caller,
        [&](Workspace& space) {
          answer = query(space);
          return answer.status();
        },
        durability));
    return answer;
  }
  absl::Status Do(const v1::Caller& caller, const SessionCore::Command& command,
                  Durability durability = Durability::kLogged);

  absl::Status ReadScenario(
      const v1::Caller& caller,
      const std::function<absl::Status(const Document&)>& read) {
    return OnLoop([&] { return core_.ReadScenario(caller, read); });
  }

  // Runs `command` unless the request has been carried out before, and syncs.
  // The command may fill `reply`; a repeated request gets the same one.
  StatusResult Change(const v1::Caller& caller,
                      const SessionCore::Command& command,
                      v1::StoredReply* reply = nullptr);

  absl::StatusOr<std::unique_ptr<FrameReader>> Watch(const v1::Caller& caller,
                                                     bool with_scenes);

  absl::Status OnLoop(const std::function<absl::Status()>& work);
  // But for StartGame, only for work that is on the session's thread.
  SessionCore& core() { return core_; }

  // Checks that clients wait for. The background one gives way to them.
  std::atomic<int>& urgent_checks() { return urgent_checks_; }

  // Streams, and all later calls, end with `why`.
  void Shutdown(const absl::Status& why = ShuttingDown());

 private:
  std::mutex shutdown_mutex_;
  absl::Status shut_down_;  // shutdown_mutex_
  SessionCore core_;
  std::atomic<int> urgent_checks_ = 0;
  CommandLoop loop_;
  Upkeep upkeep_;
};

}  // namespace retake

#endif  // SIM_SERVER_SESSION_SESSION_H_
