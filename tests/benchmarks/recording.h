#ifndef TESTS_BENCHMARKS_RECORDING_H_
#define TESTS_BENCHMARKS_RECORDING_H_

#include <string>
#include <vector>

#include "sim_server/game/game.h"
#include "tests/benchmarks/scoreboard.h"
#include "tests/benchmarks/served_take.h"

namespace retake::benchmarks {

// What stepping the same take with no server gave.
struct BareRun {
  // From Init to the end, in milliseconds.
  double whole = 0;
  // The saved state at the end of each minute.
  std::vector<std::string> states;
};

// Records `minutes` on the server, and scores the time, memory and storage that
// this takes.
BareRun MeasureRecording(const Game& game, const v1::Scenario& scenario,
                         int minutes, ServedTake& take, Scoreboard& board);

}  // namespace retake::benchmarks

#endif  // TESTS_BENCHMARKS_RECORDING_H_
