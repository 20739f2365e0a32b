#ifndef SIM_SERVER_GAME_REMOTE_GAME_LINK_H_
#define SIM_SERVER_GAME_REMOTE_GAME_LINK_H_

#include <grpcpp/client_context.h>

#include <atomic>
#include <list>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string_view>

#include "common/status.h"
#include "retake/v1/game.grpc.pb.h"
#include "sim_server/game/remote/game_process.h"
#include "sim_server/game/revision.h"

namespace retake {

using GameStub = v1::GameService::Stub;

// The calls to one run of a game's process. Safe to use from any thread.
class GameLink {
 public:
  template <typename Request, typename Reply>
  using Method = grpc::Status (GameStub::*)(grpc::ClientContext*,
                                            const Request&, Reply*);
  // While one lives, the game keeps the scenario that a request names.
  using SetupLease = std::shared_ptr<const uint64_t>;

  static absl::StatusOr<std::shared_ptr<GameLink>> Start(
      const GameCommand& command);

  const v1::GameInfo& info() const { return info_; }
  bool Running() { return process_->Running(); }
  // How the process ended, unless a call has said so. It is not running.
  absl::Status UntoldEnding();

  // Empty if the game does not implement it. `name` is a literal.
  template <typename Request, typename Reply>
  absl::StatusOr<std::optional<Reply>> TryCall(std::string_view name,
                                               Method<Request, Reply> method,
                                               const Request& request) {
    if (Implements(name) == false) return std::nullopt;
    grpc::ClientContext context;
    context.set_deadline(std::chrono::system_clock::now() + timeout_);
    Reply reply;
    ASSIGN_OR_RETURN(const bool implemented,
                     Judge(name, (*stub_.*method)(&context, request, &reply)));
    return implemented ? std::optional(std::move(reply)) : std::nullopt;
  }

  template <typename Request, typename Reply>
  absl::StatusOr<Reply> Call(std::string_view name,
                             Method<Request, Reply> method,
                             const Request& request) {
    ASSIGN_OR_RETURN(auto reply, TryCall(name, method, request));
    if (!reply) return Internal("the game does not implement {}", name);
    return *std::move(reply);
  }

  // Empty until such a call has been answered.
  std::optional<bool> Implements(std::string_view name);

  absl::StatusOr<SetupLease> Refer(const Revision& revision,
                                   v1::SetupReference& reference);

 private:
  GameLink() = default;

  absl::Status Describe();
  // Says whether the call is implemented.
  absl::StatusOr<bool> Judge(std::string_view name, const grpc::Status& status);

  std::unique_ptr<GameProcess> process_;
  std::unique_ptr<GameStub> stub_;
  std::chrono::seconds timeout_{};
  v1::GameInfo info_;
  std::atomic<bool> ending_told_ = false;
  std::mutex implemented_mutex_;
  std::map<std::string_view, bool> implemented_;  // implemented_mutex_
  std::mutex kept_mutex_;
  // The latest used comes first.
  std::list<SetupLease> kept_;  // kept_mutex_
};

}  // namespace retake

#endif  // SIM_SERVER_GAME_REMOTE_GAME_LINK_H_
