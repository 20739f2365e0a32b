#ifndef SIM_SERVER_REPLAY_FILES_DIFF_COMMAND_H_
#define SIM_SERVER_REPLAY_FILES_DIFF_COMMAND_H_

#include <string>

#include "sim_server/game/game_maker.h"
#include "sim_server/replay/child/child_pool.h"

namespace retake {

struct DiffOptions {
  std::string left;
  std::string right;
  ChildOptions child;
  bool json = false;
};

// Prints how two replays differ in what they hold and, where their states part,
// in how they play. Gives 1 if they differ.
absl::StatusOr<int> RunDiff(const DiffOptions& options,
                            const GameMaker& make_game);

}  // namespace retake

#endif  // SIM_SERVER_REPLAY_FILES_DIFF_COMMAND_H_
