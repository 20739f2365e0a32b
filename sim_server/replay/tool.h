#ifndef SIM_SERVER_REPLAY_TOOL_H_
#define SIM_SERVER_REPLAY_TOOL_H_

#include "sim_server/game/game_maker.h"

namespace retake {

// All of retake-replay, for a game. Gives the exit code.
int RunReplayTool(int argc, char** argv, const GameMaker& make_game);

}  // namespace retake

#endif  // SIM_SERVER_REPLAY_TOOL_H_
