#ifndef SIM_SERVER_REPLAY_VERIFY_CHECK_COMMAND_H_
#define SIM_SERVER_REPLAY_VERIFY_CHECK_COMMAND_H_

#include <optional>
#include <string>
#include <vector>

#include "sim_server/replay/reports/report_files.h"

namespace retake {

struct CheckCommandOptions {
  // Set for `verify`, and not for `test`.
  bool compare_hashes = true;
  std::vector<std::string> paths;
  std::vector<std::string> expectations;
  std::optional<std::string> scenario;
  std::optional<std::string> shard;
  bool force = false;
  bool no_split = false;
  ChildOptions children;
  ReportFiles reports;
  bool json = false;
};

// Runs `retake-replay verify` or `test`, printing as it goes. Gives the exit
// code, or an error that is not about any one replay.
absl::StatusOr<int> RunCheckCommand(const CheckCommandOptions& options,
                                    const GameMaker& make_game);

}  // namespace retake

#endif  // SIM_SERVER_REPLAY_VERIFY_CHECK_COMMAND_H_
