// planted-game [FAULT] | planted-game forget PREFIX
#include "sim_server/game/sdk/serve.h"
#include "tests/conformance/planted/planted_games.h"

int main(int argc, char** argv) {
  using retake::planted::MakeForgetfulGame;
  using retake::planted::MakeSnailGame;
  return retake::ServeGame(argc > 2 ? *MakeForgetfulGame(argv[2])
                                    : *MakeSnailGame(argc > 1 ? argv[1] : ""));
}
