#ifndef SIM_SERVER_REPLAY_CONFORMANCE_CHECK_GAME_COMMAND_H_
#define SIM_SERVER_REPLAY_CONFORMANCE_CHECK_GAME_COMMAND_H_

#include <cstdint>

#include "sim_server/game/game_maker.h"
#include "sim_server/replay/child/child_pool.h"
#include "sim_server/replay/selftest/specimen.h"

namespace retake::conformance {

struct Options : SpecimenChoice {
  uint64_t seed = 1;
  // Names of checks. Empty: all.
  std::vector<std::string> only;
  ChildOptions children;
  bool json = false;
};

// Runs `retake-replay check-game`, printing as it goes. Gives the exit code, or
// an error that is not about any one file.
absl::StatusOr<int> RunCheckGame(const Options& options,
                                 const GameMaker& make_game);

}  // namespace retake::conformance

#endif  // SIM_SERVER_REPLAY_CONFORMANCE_CHECK_GAME_COMMAND_H_
