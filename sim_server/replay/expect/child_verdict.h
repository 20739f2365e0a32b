#ifndef SIM_SERVER_REPLAY_EXPECT_CHILD_VERDICT_H_
#define SIM_SERVER_REPLAY_EXPECT_CHILD_VERDICT_H_

#include <functional>

#include "retake/v1/verdict.pb.h"
#include "sim_server/game/game_maker.h"
#include "sim_server/replay/child/child_pool.h"

namespace retake {

using Judging = std::function<absl::StatusOr<v1::Verdict>(const Game&,
                                                          const TickReporter&)>;

// Work for a child, which makes a game and judges with it. `make_game` must
// outlive the result.
ChildWork JudgingWork(const GameMaker& make_game, Judging judge);

// What such a child found. Its death is a verdict too, which has a
// `failure_tick` if it reported any. An error is the one that `judge` gave.
absl::StatusOr<v1::Verdict> JudgedBy(const ChildResult& child);

}  // namespace retake

#endif  // SIM_SERVER_REPLAY_EXPECT_CHILD_VERDICT_H_
