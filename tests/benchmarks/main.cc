#include <CLI/CLI.hpp>
#include <exception>
#include <set>
#include <string>

#include "common/files.h"
#include "sim_server/rts/rts_game.h"
#include "tests/benchmarks/editing.h"
#include "tests/benchmarks/peer.h"
#include "tests/benchmarks/reference_take.h"
#include "tests/benchmarks/seeking.h"
#include "tests/benchmarks/stepping.h"
#include "tests/benchmarks/verifying.h"
#include "tests/benchmarks/watching.h"
#include "tests/support/status_matchers.h"

namespace retake::benchmarks {
namespace {

struct Plan {
  bool Wants(const std::string& part) const { return !skipped.contains(part); }

  int minutes = 60;
  std::set<std::string> skipped;
  std::optional<std::filesystem::path> peer;
  std::optional<std::filesystem::path> plot;
};

void MeasureReference(const Game& game, const Plan& plan, Scoreboard& board) {
  const v1::Scenario scenario = ReferenceScenario();
  ServedTake take(scenario);
  const BareRun bare =
      MeasureRecording(game, scenario, plan.minutes, take, board);
  const std::filesystem::path replay = take.Export();
  if (plan.Wants("seeking")) {
    const Seeking seeking = MeasureSeeking(scenario, bare, take, board);
    if (plan.plot) Must(WriteFile(*plan.plot, seeking.plot));
    MeasureBrush(seeking.median, take, board);
  }
  if (plan.Wants("check")) MeasureCheck(bare, take, board);
  if (plan.Wants("verifying")) MeasureVerifying(replay, board);
  if (plan.Wants("watching")) MeasureWatching(take, board);
  Scoreboard::Heading("The server's memory");
  board.AtMost("Peak over all of the above", take.PeakMib(), 256, "MiB");
}

int Run(int argc, char** argv) {
  Plan plan;
  CLI::App app("Measures Retake against its targets. Run it by scripts/bench.");
  app.add_option("--minutes", plan.minutes, "The reference take's length")
      ->check(CLI::Range(6, 1440));
  app.add_option("--skip", plan.skipped, "Parts to leave out")
      ->delimiter(',')
      ->check(CLI::IsMember({"peer", "scaling", "reference", "seeking", "check",
                             "verifying", "watching"}));
  app.add_option("--peer", plan.peer,
                 "The folder with 0 A.D.'s times and maps");
  app.add_option("--plot", plan.plot,
                 "Where to write the plot of seeks (.svg)");
  CLI11_PARSE(app, argc, argv);

  const std::unique_ptr<Game> game = rts::MakeGame();
  Scoreboard board;
  if (plan.Wants("peer")) MeasureBesidePeer(*game, plan.peer, board);
  if (plan.Wants("scaling")) {
    Scoreboard::Heading("Ten times the units, at equal density");
    board.AtMost("Cost of a tick", Must(TenfoldTickCost(*game)), 13);
  }
  if (plan.Wants("reference")) MeasureReference(*game, plan, board);
  fmt::print("\n{} targets met, {} missed\n", board.met(), board.missed());
  return board.missed() == 0 ? 0 : 1;
}

}  // namespace
}  // namespace retake::benchmarks

int main(int argc, char** argv) {
  try {
    return retake::benchmarks::Run(argc, argv);
  } catch (const std::exception& failure) {
    std::fprintf(stderr, "retake-bench: %s\n", failure.what());
    return 2;
  }
}
