#ifndef SIM_SERVER_GAME_REMOTE_GAME_PROCESS_H_
#define SIM_SERVER_GAME_REMOTE_GAME_PROCESS_H_

#include <sys/types.h>

#include <chrono>
#include <filesystem>
#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "common/file_descriptor.h"
#include "sim_server/game/remote/game_command.h"
#include "sim_server/game/remote/game_output.h"

namespace retake {

// A game that listens on a private socket. It dies, with all that it started,
// when this object or this program does. Safe to use from any thread.
class GameProcess {
 public:
  static absl::StatusOr<std::unique_ptr<GameProcess>> Start(
      const GameCommand& command);
  ~GameProcess();

  std::string address() const { return "unix:" + socket().native(); }
  bool Running();

  // Kills it unless it ends within `grace`; then `otherwise` says what it did.
  // Every call gives the same account of its end.
  absl::Status End(std::chrono::milliseconds grace,
                   const std::string& otherwise);

 private:
  GameProcess() = default;

  std::filesystem::path socket() const { return folder_ / "socket"; }
  absl::Status Spawn(const GameCommand& command);
  absl::Status AwaitListening(std::chrono::seconds patience);
  // Leaves a dead process unreaped, so that its group's id stays taken.
  bool HasExited() const;

  std::filesystem::path folder_;
  uint32_t memory_mib_ = 0;
  pid_t id_ = 0;
  FileDescriptor lifeline_{-1};
  std::optional<GameOutput> output_;
  std::mutex mutex_;
  absl::Status ending_;  // mutex_
};

}  // namespace retake

#endif  // SIM_SERVER_GAME_REMOTE_GAME_PROCESS_H_
