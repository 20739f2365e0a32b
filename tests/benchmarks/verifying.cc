#include "tests/benchmarks/verifying.h"

#include <list>
#include <stdexcept>
#include <string>

#include "tests/benchmarks/timing.h"
#include "tests/support/process.h"

namespace retake::benchmarks {
namespace {

double TimeVerifying(const std::filesystem::path& replay, int copies,
                     int jobs) {
  const Stopwatch watch;
  std::list<Process> running;
  for (int i = 0; i < copies; ++i) {
    running.emplace_back(std::vector<std::string>{BuiltProgram("retake-replay"),
                                                  "verify", replay, "--jobs",
                                                  std::to_string(jobs)});
  }
  for (Process& process : running) {
    const Finished finished = process.Wait();
    if (finished.exit_code != 0)
      throw std::runtime_error(finished.out + finished.err);
  }
  return watch.Milliseconds();
}

}  // namespace

void MeasureVerifying(const std::filesystem::path& replay, Scoreboard& board) {
  Scoreboard::Heading("Verifying the reference take's replay");
  const double one = TimeVerifying(replay, 1, 1);
  Scoreboard::Note("With one job", one / 1000, "s");
  board.AtLeast("Against two jobs", one / TimeVerifying(replay, 1, 2), 1.8);
  Scoreboard::Note("What two unrelated runs at once gain here",
                   2 * one / TimeVerifying(replay, 2, 1), "times");
}

}  // namespace retake::benchmarks
