#ifndef SIM_SERVER_REPLAY_FILES_PLAYED_DIFF_H_
#define SIM_SERVER_REPLAY_FILES_PLAYED_DIFF_H_

#include "common/replay_file.h"
#include "retake/v1/verdict.pb.h"
#include "sim_server/game/game_maker.h"
#include "sim_server/replay/child/child_pool.h"

namespace retake {

// Plays two replays in a child. Fills `impact`, and the fields on which they
// first disagree, with `recorded` for the left. Two that play alike but hold
// other hashes, as after a desync, get the fields from their stored states.
absl::StatusOr<v1::Verdict> DiffPlayed(const Replay& left, const Replay& right,
                                       const GameMaker& make_game,
                                       const ChildOptions& limits);

}  // namespace retake

#endif  // SIM_SERVER_REPLAY_FILES_PLAYED_DIFF_H_
