#ifndef SIM_SERVER_REPLAY_EXPECT_JUDGED_RUN_H_
#define SIM_SERVER_REPLAY_EXPECT_JUDGED_RUN_H_

#include <limits>
#include <span>
#include <string>

#include "retake/v1/verdict.pb.h"
#include "sim_server/replay/expect/comparison.h"

namespace retake {

struct RunPlan {
  Recording recording;
  std::span<const std::string> expectations = {};
  // Whether to play on to the end when the expectations are settled, and then
  // one step more: the order that stopped a game is at its recording's end.
  bool whole = true;
  // No later tick is reached.
  Tick horizon = std::numeric_limits<Tick>::max();
  // If set, it gives the impact report.
  const Recording* before = nullptr;
};

// Plays a recording and decides expectations about it. The outcome is passed,
// expectation_broken or game_failed. An expectation that is not ok and has no
// tick could not be checked. Only a whole run gives a final hash.
v1::Verdict JudgeRun(const Game& game, const RunPlan& plan,
                     const TickReporter& reporter);

}  // namespace retake

#endif  // SIM_SERVER_REPLAY_EXPECT_JUDGED_RUN_H_
