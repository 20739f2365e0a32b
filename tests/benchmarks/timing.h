#ifndef TESTS_BENCHMARKS_TIMING_H_
#define TESTS_BENCHMARKS_TIMING_H_

#include <algorithm>
#include <chrono>
#include <vector>

namespace retake::benchmarks {

// Times in milliseconds.
using Samples = std::vector<double>;

class Stopwatch {
 public:
  double Milliseconds() const {
    return std::chrono::duration<double, std::milli>(Clock::now() - start_)
        .count();
  }

 private:
  using Clock = std::chrono::steady_clock;
  Clock::time_point start_ = Clock::now();
};

double MillisecondsOf(const auto& work) {
  const Stopwatch watch;
  work();
  return watch.Milliseconds();
}

inline double Percentile(Samples samples, size_t percent) {
  std::ranges::sort(samples);
  return samples.at((samples.size() - 1) * percent / 100);
}
inline double Median(const Samples& samples) { return Percentile(samples, 50); }

}  // namespace retake::benchmarks

#endif  // TESTS_BENCHMARKS_TIMING_H_
