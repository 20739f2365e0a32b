#ifndef SIM_SERVER_REPLAY_EXPECT_EDITED_SCENARIO_H_
#define SIM_SERVER_REPLAY_EXPECT_EDITED_SCENARIO_H_

#include <string>

#include "retake/v1/scenario.pb.h"
#include "sim_server/game/game_maker.h"
#include "sim_server/replay/child/child_pool.h"

namespace retake {

// Does not validate it. Errors name the file.
absl::StatusOr<v1::Scenario> ReadScenarioFile(const std::string& file);

// Reads the scenario to play replays on. A child validates it, so that a fault
// is one error and not one for each replay. Errors name the file.
absl::StatusOr<v1::Scenario> ReadEditedScenario(const std::string& file,
                                                const ChildOptions& options,
                                                const GameMaker& make_game);

}  // namespace retake

#endif  // SIM_SERVER_REPLAY_EXPECT_EDITED_SCENARIO_H_
