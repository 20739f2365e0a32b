#ifndef SIM_SERVER_GAME_REMOTE_SUPERVISOR_H_
#define SIM_SERVER_GAME_REMOTE_SUPERVISOR_H_

#include <chrono>
#include <condition_variable>
#include <memory>
#include <mutex>
#include <thread>
#include <vector>

#include "sim_server/game/remote/game_link.h"

namespace retake {

// Keeps a game's process available, by starting it again when it is next needed
// after its death. Safe to use from any thread.
class Supervisor {
 public:
  Supervisor(GameCommand command, std::shared_ptr<GameLink> first);

  // Of the first run. A later one that says otherwise is refused.
  const v1::GameInfo& info() const { return info_; }

  absl::StatusOr<std::shared_ptr<GameLink>> Link();

  // Counts a death at once, before the next start.
  uint64_t Deaths();
  // A death between two calls, once.
  absl::Status TakeUntoldEnding();

  // Numbers are used again, which frees the worlds that had them.
  uint32_t TakeWorldNumber();
  void ReturnWorldNumber(uint32_t number);

 private:
  void RestartWhenAsked(const std::stop_token& stop);
  absl::StatusOr<std::shared_ptr<GameLink>> Restart() const;

  const GameCommand command_;
  const v1::GameInfo info_;
  std::mutex mutex_;
  // All below are under mutex_.
  std::condition_variable_any changed_;
  absl::StatusOr<std::shared_ptr<GameLink>> link_;
  std::chrono::steady_clock::time_point next_attempt_;
  bool restarting_ = false;
  uint64_t replaced_ = 0;
  absl::Status untold_;
  uint32_t last_number_ = 0;
  std::vector<uint32_t> free_numbers_;
  // A process inherits the priority of the thread that starts it, and the
  // background check's is the lowest.
  std::jthread restarter_;
};

}  // namespace retake

#endif  // SIM_SERVER_GAME_REMOTE_SUPERVISOR_H_
