#ifndef SIM_SERVER_SESSION_SESSION_CORE_H_
#define SIM_SERVER_SESSION_SESSION_CORE_H_

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "retake/v1/session.pb.h"
#include "sim_server/session/code_watch.h"
#include "sim_server/session/command_loop.h"
#include "sim_server/session/game_source.h"
#include "sim_server/session/opening.h"
#include "sim_server/session/replays/live_replays.h"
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
      std::string name, GameSource games, WorkStore& work,
      CheckpointCache& checkpoints, SessionOptions options = {},
      std::function<void()> on_change = [] {});

  // Stores what `command` changed and tells the watchers or, if it or the store
  // fails, takes all of it back. The server's own work has an empty `caller`.
  absl::Status Execute(const v1::Caller& caller, Durability durability,
                       const Command& command);

  // Needs no state, and so does not wait for new code to prove any.
  absl::Status ReadScenario(
      const v1::Caller& caller,
      const std::function<absl::Status(const Document&)>& read);

  // Replaces all that the session holds, unless the request is a repeated one.
  absl::Status Reopen(const v1::OpenRequest& request, const Opening& opening);

  // The session's game, which is started when it is first needed.
  absl::StatusOr<GamePtr> game();
  // Another one. Safe to call from any thread.
  absl::StatusOr<GamePtr> StartGame() const { return games_(name_); }
  // Goes over to `build`, and runs `then` with it. The states are dropped,
  // unless some are accepted and `build` gives them all again.
  absl::Status ChangeGame(const v1::Caller& caller, GamePtr build,
                          const Command& then);

  // From now on, gives `feed` what is added to the take under test.
  absl::Status Follow(const v1::Caller& caller,
                      std::shared_ptr<ReplayFeed> feed);

  // Plays the ticks that are due, drops members who have left, sends frames and
  // prefetches states. Says when it next has work.
  std::optional<CommandLoop::Clock::time_point> KeepTime();

  void Close(const absl::Status& why);

 private:
  absl::Status Load();
  absl::Status WatchCode();
  absl::Status CarryOut(const v1::Caller& caller, Durability durability,
                        const Command& command);
  absl::Status Store(const v1::StoredSession& before, Durability durability);
  void TakeBack(const v1::StoredSession& before, bool thoroughly);
  absl::Status FailTransition(const v1::Transition& transition,
                              const absl::Status& cause);
  void FollowMetronome();

  const std::string name_;
  const GameSource games_;
  GamePtr game_;
  CodeWatch code_watch_;
  Journal journal_;
  Members members_;
  Metronome metronome_;
  const SessionOptions options_;
  const Surroundings surroundings_;
  std::function<void()> on_change_;
  LiveReplays live_replays_;
  // Null until it is needed, and after a failure that left it half changed.
  std::unique_ptr<Workspace> space_;
  // What the stored record lacks, until it is next stored: why play or playback
  // is paused, the transition that has failed, and the build that has proven
  // the states.
  std::optional<std::string> interruption_ =
      "the server has restarted, and so has paused";
  std::optional<v1::Transition> failure_;
  bool build_unstored_ = false;
  bool frame_due_ = false;
};

}  // namespace retake

#endif  // SIM_SERVER_SESSION_SESSION_CORE_H_
