#ifndef TESTS_BENCHMARKS_WATCHING_H_
#define TESTS_BENCHMARKS_WATCHING_H_

#include "tests/benchmarks/scoreboard.h"
#include "tests/benchmarks/served_take.h"

namespace retake::benchmarks {

// Plays on from the take's end at normal speed, before 32 clients.
void MeasureWatching(ServedTake& take, Scoreboard& board);

}  // namespace retake::benchmarks

#endif  // TESTS_BENCHMARKS_WATCHING_H_
