#ifndef TESTS_CONFORMANCE_PLANTED_PLANTED_GAMES_H_
#define TESTS_CONFORMANCE_PLANTED_PLANTED_GAMES_H_

#include <memory>
#include <string>

#include "sim_server/game/game.h"

namespace retake::planted {

// Snails crawl east or west, and at tick 20 the seed is added to a score. The
// game is small, so that it is quick to check, and sound but for `fault`.
std::unique_ptr<Game> MakeSnailGame(std::string fault);

// The built-in game, whose steps leave out of their logs each key that starts
// with `prefix`.
std::unique_ptr<Game> MakeForgetfulGame(std::string prefix);

}  // namespace retake::planted

#endif  // TESTS_CONFORMANCE_PLANTED_PLANTED_GAMES_H_
