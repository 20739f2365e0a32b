#include "sim_server/game/sdk/serve.h"
#include "sim_server/rts/rts_game.h"

int main() { return retake::ServeGame(*retake::rts::MakeGame()); }
