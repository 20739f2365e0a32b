#ifndef SIM_SERVER_REPLAY_REPORTS_MERGE_COMMAND_H_
#define SIM_SERVER_REPLAY_REPORTS_MERGE_COMMAND_H_

#include <string>
#include <vector>

#include "sim_server/replay/reports/report_files.h"

namespace retake {

struct MergeOptions {
  std::vector<std::string> paths;
  ReportFiles reports;
  // For the page, which plays the replays.
  ChildOptions children;
  bool json = false;
};

// Runs `retake-replay merge`. Gives the exit code of the whole corpus.
absl::StatusOr<int> RunMerge(const MergeOptions& options,
                             const GameMaker& make_game);

}  // namespace retake

#endif  // SIM_SERVER_REPLAY_REPORTS_MERGE_COMMAND_H_
