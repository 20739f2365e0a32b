#ifndef SIM_SERVER_REPLAY_SHRINK_SHRINK_COMMAND_H_
#define SIM_SERVER_REPLAY_SHRINK_SHRINK_COMMAND_H_

#include <string>

#include "sim_server/replay/shrink/shrinking.h"

namespace retake {

struct ShrinkOptions {
  std::string file;
  std::string out;
  // A time, which becomes the plan's.
  std::string tail = "0:30";
  bool force = false;
  ShrinkPlan plan;
};

// Gives the exit code.
absl::StatusOr<int> RunShrink(const ShrinkOptions& options,
                              const GameMaker& make_game, bool json);

}  // namespace retake

#endif  // SIM_SERVER_REPLAY_SHRINK_SHRINK_COMMAND_H_
