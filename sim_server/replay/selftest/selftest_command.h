#ifndef SIM_SERVER_REPLAY_SELFTEST_SELFTEST_COMMAND_H_
#define SIM_SERVER_REPLAY_SELFTEST_SELFTEST_COMMAND_H_

#include "absl/status/statusor.h"
#include "sim_server/replay/selftest/restore_check.h"
#include "sim_server/replay/selftest/specimen.h"

namespace retake {

struct SelftestOptions : SpecimenChoice {
  bool thorough = false;
  bool json = false;
  bool game_is_process = false;
};

// Runs `retake-replay selftest`, printing as it goes. Gives the exit code, or
// an error that is not about any one file.
absl::StatusOr<int> RunSelftest(const SelftestOptions& options,
                                const GameMaker& make_game);

}  // namespace retake

#endif  // SIM_SERVER_REPLAY_SELFTEST_SELFTEST_COMMAND_H_
