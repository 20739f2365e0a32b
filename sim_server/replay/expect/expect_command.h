#ifndef SIM_SERVER_REPLAY_EXPECT_EXPECT_COMMAND_H_
#define SIM_SERVER_REPLAY_EXPECT_EXPECT_COMMAND_H_

#include <string>
#include <vector>

#include "sim_server/game/game_maker.h"
#include "sim_server/replay/child/child_pool.h"

namespace retake {

struct ExpectOptions {
  std::string file;
  std::vector<std::string> add;
  // Each is an expectation's text, or its number in the list.
  std::vector<std::string> remove;
  ChildOptions children;
};

// Gives the exit code.
absl::StatusOr<int> RunExpect(const ExpectOptions& options,
                              const GameMaker& make_game, bool json);

}  // namespace retake

#endif  // SIM_SERVER_REPLAY_EXPECT_EXPECT_COMMAND_H_
