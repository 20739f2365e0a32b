#include "tests/benchmarks/scoreboard.h"

#include <fmt/format.h>

#include <cstdio>

namespace retake::benchmarks {
namespace {

void PrintFigure(std::string_view what, double value, std::string_view rest) {
  const int decimals = value >= 100 ? 0 : value >= 10 ? 1 : 2;
  fmt::print("  {:<52} {:>8.{}f} {}\n", what, value, decimals, rest);
  std::fflush(stdout);
}

}  // namespace

void Scoreboard::Heading(std::string_view title) {
  fmt::print("\n{}\n", title);
  std::fflush(stdout);
}

void Scoreboard::Note(std::string_view what, double value,
                      std::string_view unit) {
  PrintFigure(what, value, unit);
}

void Scoreboard::AtMost(std::string_view what, double value, double target,
                        std::string_view unit) {
  PrintFigure(what, value,
              fmt::format("{:<6} {}: at most {}", unit, Count(value <= target),
                          target));
}

void Scoreboard::AtLeast(std::string_view what, double value, double target,
                         std::string_view unit) {
  PrintFigure(what, value,
              fmt::format("{:<6} {}: at least {}", unit, Count(value >= target),
                          target));
}

std::string_view Scoreboard::Count(bool met) {
  ++(met ? met_ : missed_);
  return met ? "met" : "MISSED";
}

}  // namespace retake::benchmarks
