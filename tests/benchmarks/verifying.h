#ifndef TESTS_BENCHMARKS_VERIFYING_H_
#define TESTS_BENCHMARKS_VERIFYING_H_

#include <filesystem>

#include "tests/benchmarks/scoreboard.h"

namespace retake::benchmarks {

void MeasureVerifying(const std::filesystem::path& replay, Scoreboard& board);

}  // namespace retake::benchmarks

#endif  // TESTS_BENCHMARKS_VERIFYING_H_
