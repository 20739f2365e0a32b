#ifndef TESTS_BENCHMARKS_SEEK_PLOT_H_
#define TESTS_BENCHMARKS_SEEK_PLOT_H_

#include <span>
#include <string>

namespace retake::benchmarks {

// In milliseconds, for a take of one length.
struct SeekTimes {
  double minutes;
  double cold_replay;
  double p99;
  double median;
};

// An SVG picture. `lengths` ascend.
std::string PlotSeeks(std::span<const SeekTimes> lengths, double floor);

}  // namespace retake::benchmarks

#endif  // TESTS_BENCHMARKS_SEEK_PLOT_H_
