#include "sim_server/replay/selftest/selftest_command.h"

#include <unistd.h>

#include <algorithm>
#include <iostream>
#include <utility>

#include "common/exit_code.h"
#include "common/files.h"
#include "common/scenario_file.h"
#include "common/status.h"
#include "common/text.h"
#include "sim_server/game/validation.h"
#include "sim_server/replay/console.h"
#include "sim_server/replay/playthrough.h"
#include "sim_server/replay/selftest/selftest_report.h"
#include "sim_server/replay/selftest/stock_orders.h"

namespace retake {
namespace {

constexpr uint32_t kUsualSelftestMs = 60'000;

// Something to play.
struct Specimen {
  RevisionPtr revision;
  std::vector<v1::Input> inputs;
  Tick end_tick = 0;
};

absl::StatusOr<Specimen> SpecimenOf(absl::StatusOr<v1::Scenario> scenario,
                                    const Game& game) {
  RETURN_IF_ERROR(scenario.status());
  ASSIGN_OR_RETURN(const RevisionPtr revision,
                   Admit(*std::move(scenario), game));
  return Specimen{revision, StockOrders(*revision),
                  kUsualSelftestMs / game.info().rules().tick_ms()};
}

absl::StatusOr<Specimen> ReadSpecimen(const std::string& file,
                                      const Game& game) {
  ASSIGN_OR_RETURN(const std::string bytes, ReadFile(file));
  if (!LooksLikeReplay(bytes)) return SpecimenOf(ParseScenario(bytes), game);
  ASSIGN_OR_RETURN(Replay replay, ParseReplay(bytes));
  ASSIGN_OR_RETURN(const RevisionPtr revision, AdmitReplay(replay, game));
  return Specimen{revision, std::move(replay.inputs), replay.end_tick()};
}

// Tests one subject after another, and prints each result.
class Selftester {
 public:
  Selftester(const SelftestOptions& options, const GameMaker& make_game,
             uint32_t tick_ms, std::optional<Tick> end_tick, size_t subjects)
      : options_(options),
        make_game_(make_game),
        tick_ms_(tick_ms),
        end_tick_(end_tick),
        subjects_(subjects) {}

  void Test(const std::string& subject,
            const absl::StatusOr<Specimen>& specimen) {
    if (!specimen.ok()) {
      results_.push_back({subject,
                          SelftestResult::Outcome::kUnreadable,
                          Printable(MessageOf(specimen.status())),
                          {}});
      std::cerr << SelftestLine(results_.back(), TakesColour(STDERR_FILENO))
                << '\n';
      return;
    }
    results_.push_back(JudgeRestores(subject, Check(*specimen), tick_ms_));
    if (options_.json) return;
    std::cout << SelftestLine(results_.back(), TakesColour(STDOUT_FILENO))
              << '\n'
              << std::flush;
  }

  const std::vector<SelftestResult>& results() const { return results_; }

 private:
  RestoreCheck Check(const Specimen& specimen) const {
    const RestorePlan plan = {specimen.revision, specimen.inputs,
                              end_tick_.value_or(specimen.end_tick),
                              options_.thorough ? 1 : kUsualFieldStride};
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
  std::optional<Tick> end_tick_;
  size_t subjects_;
  std::vector<SelftestResult> results_;
};

absl::StatusOr<std::vector<std::string>> ChosenExamples(
    const SelftestOptions& options, const Game& game) {
  std::vector<std::string> known;
  for (const v1::Example& example : game.info().examples()) {
    known.push_back(example.name());
  }
  for (const std::string& name : options.examples) {
    if (std::ranges::count(known, name) > 0) continue;
    return NotFound("there is no example named {}{}", Quoted(name),
                    Suggestion(name, known));
  }
  return options.files.empty() && options.examples.empty() ? known
                                                           : options.examples;
}

}  // namespace

absl::StatusOr<int> RunSelftest(const SelftestOptions& options,
                                const GameMaker& make_game) {
  ASSIGN_OR_RETURN(const std::unique_ptr<Game> game, make_game());
  const uint32_t tick_ms = game->info().rules().tick_ms();
  std::optional<Tick> end_tick;
  if (options.ticks) {
    const absl::StatusOr<Tick> parsed = ParseTime(*options.ticks, tick_ms);
    RETURN_IF_ERROR(At("--ticks", parsed.status()));
    end_tick = *parsed;
  }
  ASSIGN_OR_RETURN(const auto examples, ChosenExamples(options, *game));

  Selftester tester(options, make_game, tick_ms, end_tick,
                    examples.size() + options.files.size());
  for (const std::string& file : options.files) {
    tester.Test(file, ReadSpecimen(file, *game));
  }
  for (const std::string& name : examples) {
    tester.Test(name, SpecimenOf(game->Example(name), *game));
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
