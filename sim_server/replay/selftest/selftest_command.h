#ifndef SIM_SERVER_REPLAY_SELFTEST_SELFTEST_COMMAND_H_
#define SIM_SERVER_REPLAY_SELFTEST_SELFTEST_COMMAND_H_

#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "sim_server/replay/selftest/restore_check.h"

namespace retake {

struct SelftestOptions {
  std::vector<std::string> files;
  std::vector<std::string> examples;
  // A tick or a clock time.
  std::optional<std::string> ticks;
  bool thorough = false;
  bool json = false;
};

// Runs `retake-replay selftest`, printing as it goes. Gives the exit code, or
// an error that is not about any one file.
absl::StatusOr<int> RunSelftest(const SelftestOptions& options,
                                const GameMaker& make_game);

}  // namespace retake

#endif  // SIM_SERVER_REPLAY_SELFTEST_SELFTEST_COMMAND_H_
