#ifndef TESTS_BENCHMARKS_EDITING_H_
#define TESTS_BENCHMARKS_EDITING_H_

#include "tests/benchmarks/recording.h"

// Both leave the take as they found it.
namespace retake::benchmarks {

void MeasureBrush(double median_seek, ServedTake& take, Scoreboard& board);
void MeasureCheck(const BareRun& bare, ServedTake& take, Scoreboard& board);

}  // namespace retake::benchmarks

#endif  // TESTS_BENCHMARKS_EDITING_H_
