#ifndef SIM_SERVER_REPLAY_REBASELINE_REBASELINE_COMMAND_H_
#define SIM_SERVER_REPLAY_REBASELINE_REBASELINE_COMMAND_H_

#include <optional>
#include <string>
#include <vector>

#include "sim_server/game/game_maker.h"
#include "sim_server/replay/child/child_pool.h"

namespace retake {

struct RebaselineOptions {
  std::vector<std::string> paths;
  // A file.
  std::optional<std::string> scenario;
  bool dry_run = false;
  // Whether to rewrite despite a broken expectation or an unrelated scenario.
  bool force = false;
  bool finish = false;
  ChildOptions children;
};

// Gives the exit code.
absl::StatusOr<int> RunRebaseline(const RebaselineOptions& options,
                                  const GameMaker& make_game, bool json);

}  // namespace retake

#endif  // SIM_SERVER_REPLAY_REBASELINE_REBASELINE_COMMAND_H_
