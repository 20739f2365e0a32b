#ifndef SIM_SERVER_REPLAY_VERIFY_VERIFY_COMMAND_H_
#define SIM_SERVER_REPLAY_VERIFY_VERIFY_COMMAND_H_

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "sim_server/game/game.h"

namespace retake {

struct VerifyOptions {
  std::vector<std::string> paths;
  std::string shard = "0/1";
  std::optional<std::string> junit;
  size_t jobs = 1;
  bool json = false;
};

// Runs `retake-replay verify`, printing as it goes. Gives the exit code, or an
// error that is not about any one replay.
absl::StatusOr<int> RunVerify(const VerifyOptions& options, const Game& game);

}  // namespace retake

#endif  // SIM_SERVER_REPLAY_VERIFY_VERIFY_COMMAND_H_
