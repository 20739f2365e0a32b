#ifndef TESTS_BENCHMARKS_SEEKING_H_
#define TESTS_BENCHMARKS_SEEKING_H_

#include <string>

#include "tests/benchmarks/recording.h"

namespace retake::benchmarks {

struct Seeking {
  // In the reference take, in milliseconds.
  double median;
  std::string plot;
};

// Scores opening `take`, seeking in it and stepping backwards, beside shorter
// takes of the same scenario.
Seeking MeasureSeeking(const v1::Scenario& scenario, const BareRun& bare,
                       ServedTake& take, Scoreboard& board);

// The worst seek to the last 100 ticks before minute 10, each from far away.
double WorstSeekToMinuteTen(const v1::Scenario& scenario);

}  // namespace retake::benchmarks

#endif  // TESTS_BENCHMARKS_SEEKING_H_
