#ifndef TESTS_BENCHMARKS_SCOREBOARD_H_
#define TESTS_BENCHMARKS_SCOREBOARD_H_

#include <string_view>

namespace retake::benchmarks {

// Prints figures as they come, each beside its target.
class Scoreboard {
 public:
  static void Heading(std::string_view title);
  // A figure that has no target.
  static void Note(std::string_view what, double value, std::string_view unit);

  void AtMost(std::string_view what, double value, double target,
              std::string_view unit = "times");
  void AtLeast(std::string_view what, double value, double target,
               std::string_view unit = "times");

  int met() const { return met_; }
  int missed() const { return missed_; }

 private:
  std::string_view Count(bool met);

  int met_ = 0;
  int missed_ = 0;
};

}  // namespace retake::benchmarks

#endif  // TESTS_BENCHMARKS_SCOREBOARD_H_
