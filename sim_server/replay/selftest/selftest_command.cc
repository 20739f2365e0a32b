#include "sim_server/replay/selftest/selftest_command.h"

#include <unistd.h>

#include <algorithm>
#include <iostream>
#include <utility>

#include "common/exit_code.h"
#include "common/status.h"
#include "common/text.h"
#include "sim_server/game/game_lost.h"
#include "sim_server/replay/console.h"
#include "sim_server/replay/selftest/selftest_report.h"
#include "sim_server/replay/selftest/stock_orders.h"

namespace retake {
namespace {

// Gives a scenario its orders, and any specimen the length asked for.
absl::StatusOr<Specimen> Rehearsed(absl::StatusOr<Specimen> specimen,
                                   const Game& game,
                                   std::optional<Tick> end_tick) {
  if (!specimen.ok()) return specimen;
  specimen->end_tick = end_tick.value_or(specimen->end_tick);
  if (specimen->recorded) return specimen;
  const auto& orders = game.info().standard_orders();
  if (std::count(orders.begin(), orders.end(), "attack_move") > 0) {
    specimen->inputs = StockOrders(*specimen->revision);
  } else {
    // The test itself meets the failure again, and reports it.
    Improvise(game, /*seed=*/1, *specimen).IgnoreError();
  }
  return specimen;
}

// Tests one subject after another, and prints each result.
class Selftester {
 public:
  Selftester(const SelftestOptions& options, const GameMaker& make_game,
             uint32_t tick_ms, size_t subjects)
      : options_(options),
        make_game_(make_game),
        tick_ms_(tick_ms),
        subjects_(subjects) {}

  void Test(const std::string& subject,
            const absl::StatusOr<Specimen>& specimen) {
    const bool lost = IsGameLost(specimen.status());
    if (!specimen.ok() && !lost) {
      results_.push_back({subject,
                          SelftestResult::Outcome::kUnreadable,
                          Printable(MessageOf(specimen.status())),
                          {}});
      std::cerr << SelftestLine(results_.back(), TakesColour(STDERR_FILENO))
                << '\n';
      return;
    }
    results_.push_back(
        JudgeRestores(subject,
                      lost ? RestoreCheck{0, std::nullopt, specimen.status()}
                           : Check(*specimen),
                      tick_ms_));
    if (options_.json) return;
    std::cout << SelftestLine(results_.back(), TakesColour(STDOUT_FILENO))
              << '\n'
              << std::flush;
  }

  const std::vector<SelftestResult>& results() const { return results_; }

 private:
  RestoreCheck Check(const Specimen& specimen) const {
    const RestorePlan plan = {
        specimen.revision, specimen.inputs, specimen.end_tick,
        options_.thorough ? 1 : kUsualFieldStride,
        options_.game_is_process && !options_.thorough ? kProcessStride : 1};
    const std::string what =
        fmt::format("test {} of {}", results_.size() + 1, subjects_);
    ProgressLine progress;
    RestoreCheck check = CheckRestores(plan, make_game_, [&](Tick tick) {
      progress.Show(tick / (plan.end_tick + 1.0), what);
    });
    progress.Clear();
    return check;
  }

  const SelftestOptions& options_;
  const GameMaker& make_game_;
  uint32_t tick_ms_;
  size_t subjects_;
  std::vector<SelftestResult> results_;
};

}  // namespace

absl::StatusOr<int> RunSelftest(const SelftestOptions& options,
                                const GameMaker& make_game) {
  ASSIGN_OR_RETURN(const std::unique_ptr<Game> game, make_game());
  const uint32_t tick_ms = game->info().rules().tick_ms();
  ASSIGN_OR_RETURN(const auto end_tick, options.ChosenEnd(tick_ms));
  ASSIGN_OR_RETURN(const auto examples, options.ChosenExamples(game->info()));

  Selftester tester(options, make_game, tick_ms,
                    examples.size() + options.files.size());
  for (const std::string& file : options.files) {
    tester.Test(file, Rehearsed(ReadSpecimen(file, *game), *game, end_tick));
  }
  for (const std::string& name : examples) {
    tester.Test(name, Rehearsed(ExampleSpecimen(name, *game), *game, end_tick));
  }

  const std::vector<SelftestResult>& results = tester.results();
  if (options.json) std::cout << SelftestJson(results);
  if (std::ranges::count(results, SelftestResult::Outcome::kUnreadable,
                         &SelftestResult::outcome) > 0) {
    return kExitBadInput;
  }
  return std::ranges::all_of(results, &SelftestResult::ok) ? kExitDone
                                                           : kExitCheckFailed;
}

}  // namespace retake
