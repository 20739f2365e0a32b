#include "tests/benchmarks/verifying.h"

#include <stdexcept>
#include <string>

#include "tests/benchmarks/timing.h"
#include "tests/support/process.h"

namespace retake::benchmarks {
namespace {

double TimeVerifying(const std::filesystem::path& replay, int jobs) {
  const Stopwatch watch;
  const Finished finished = Process({BuiltProgram("retake-replay"), "verify",
                                     replay, "--jobs", std::to_string(jobs)})
                                .Wait();
  if (finished.exit_code != 0)
    throw std::runtime_error(finished.out + finished.err);
  return watch.Milliseconds();
}

}  // namespace

void MeasureVerifying(const std::filesystem::path& replay, Scoreboard& board) {
  Scoreboard::Heading("Verifying the reference take's replay");
  // Before and after, so that a drift of the machine weighs on both alike.
  const double before = TimeVerifying(replay, 2);
  const double one = TimeVerifying(replay, 1);
  const double two = (before + TimeVerifying(replay, 2)) / 2;
  Scoreboard::Note("With one job", one / 1000, "s");
  board.AtLeast("Against two jobs", one / two, 1.8);
}

}  // namespace retake::benchmarks
