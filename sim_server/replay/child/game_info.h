#ifndef SIM_SERVER_REPLAY_CHILD_GAME_INFO_H_
#define SIM_SERVER_REPLAY_CHILD_GAME_INFO_H_

#include "sim_server/game/game_maker.h"

namespace retake {

// Makes a game in a child, so that this process may still fork. A game that
// cannot start is bad input.
absl::StatusOr<v1::GameInfo> AskGameInfo(const GameMaker& make_game);

}  // namespace retake

#endif  // SIM_SERVER_REPLAY_CHILD_GAME_INFO_H_
