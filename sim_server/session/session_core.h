#ifndef SIM_SERVER_SESSION_SESSION_CORE_H_
#define SIM_SERVER_SESSION_SESSION_CORE_H_

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "retake/v1/session.pb.h"
#include "sim_server/session/command_loop.h"
#include "sim_server/session/frame_feed.h"
#include "sim_server/session/opening.h"
#include "sim_server/session/workspace.h"

namespace retake {

// The keys of a session's records start with this.
std::string SessionPrefix(std::string_view name);

// Runs commands on a workspace, each whole or not at all, and keeps the clock.
// Used only by the session's thread.
class SessionCore {
 public:
  using Command = std::function<absl::Status(Workspace&)>;

  // Calls `on_change` after loading, and whenever it has stored something.
  SessionCore(
      std::string name, const Game& game, WorkStore& work,
      CheckpointCache& checkpoints, std::function<void()> on_change = [] {});

  // Stores what `command` changed and tells the watchers or, if it or the store
  // fails, takes all of it back.
  absl::Status Execute(uint64_t epoch, Durability durability,
                       const Command& command);

  // Replaces all that the session holds. Returns false for a repeated request.
  absl::StatusOr<bool> Reopen(const v1::OpenRequest& request,
                              const Opening& opening);

  std::unique_ptr<FrameReader> AddWatcher();

  // A run takes over from the clock until play ends or another run begins.
  uint64_t BeginRun() { return run_ = ++last_run_; }
  bool IsRun(uint64_t run) const { return run == run_; }

  // Plays the ticks that are due, and says when the next one is.
  std::optional<CommandLoop::Clock::time_point> KeepTime();

  void Close();

 private:
  absl::Status Load();
  absl::Status Store(const v1::StoredSession& before, Durability durability);
  void Publish();

  std::string name_;
  const Game& game_;
  CheckpointCache& checkpoints_;
  Journal journal_;
  std::function<void()> on_change_;
  // Null until it is needed, and after a failure that left it half changed.
  std::unique_ptr<Workspace> space_;
  // Why a stored play or playback is loaded as paused. It stands until the
  // session's record is next stored.
  std::optional<std::string> interruption_ = "";
  std::shared_ptr<FrameFeed> feed_ = std::make_shared<FrameFeed>();
  bool frame_due_ = false;
  std::optional<CommandLoop::Clock::time_point> next_tick_;
  uint64_t run_ = 0;
  uint64_t last_run_ = 0;
};

}  // namespace retake

#endif  // SIM_SERVER_SESSION_SESSION_CORE_H_
