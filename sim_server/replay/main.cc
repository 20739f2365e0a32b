#include "sim_server/replay/tool.h"
#include "sim_server/rts/rts_game.h"

int main(int argc, char** argv) {
  return retake::RunReplayTool(argc, argv, retake::rts::MakeGame);
}
