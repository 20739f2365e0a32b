#ifndef SIM_SERVER_REPLAY_EXPECT_TRIAL_H_
#define SIM_SERVER_REPLAY_EXPECT_TRIAL_H_

#include <string>
#include <vector>

#include "common/replay_file.h"
#include "retake/v1/verdict.pb.h"
#include "sim_server/game/game.h"
#include "sim_server/replay/child/child_pool.h"

namespace retake {

struct TrialPlan {
  // Played in place of the replay's own. It gives the impact report.
  const v1::Scenario* scenario = nullptr;
  // Whether that may be other than a revision of the replay's own.
  bool any_scenario = false;
  // Besides its own.
  std::vector<std::string> expectations = {};
  // Whether to play the replay's own scenario too, for the impact report. If a
  // child dies with this set, try again without: the old course may be at
  // fault.
  bool compare = true;
};

// Plays a replay's inputs and checks the expectations, ignoring its hashes.
// Fills all but `file`, `seconds` and `parts`.
v1::Verdict TestReplay(const Replay& replay, const Game& game,
                       const TrialPlan& plan, const TickReporter& reporter);

}  // namespace retake

#endif  // SIM_SERVER_REPLAY_EXPECT_TRIAL_H_
