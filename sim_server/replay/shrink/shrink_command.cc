#include "sim_server/replay/shrink/shrink_command.h"

#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <iostream>

#include "common/exit_code.h"
#include "common/files.h"
#include "common/json/writer.h"
#include "common/output_file.h"
#include "common/status.h"
#include "common/text.h"
#include "sim_server/game/describe.h"
#include "sim_server/replay/files/named_replay.h"
#include "sim_server/replay/json_line.h"

namespace retake {
namespace {

constexpr size_t kShrunkInputsListed = 20;

struct ReplayBulk {
  explicit ReplayBulk(const Replay& replay)
      : orders(std::ranges::count_if(replay.inputs, &v1::Input::has_order)),
        interventions(
            std::ranges::count_if(replay.inputs, &v1::Input::has_intervention)),
        end(replay.end_tick()) {}

  std::string Text(const v1::Rules& rules) const {
    return fmt::format("{} and {}, to {}", Counted(orders, "order", "orders"),
                       Counted(interventions, "intervention", "interventions"),
                       TickAndClock(end, rules.tick_ms()));
  }
  JsonValue Json() const {
    return {{"orders", orders},
            {"interventions", interventions},
            {"end_tick", end}};
  }

  size_t orders;
  size_t interventions;
  Tick end;
};

// A long search should not end in a file that cannot be written.
absl::Status CheckShrinkTarget(const ShrinkOptions& options) {
  namespace fs = std::filesystem;
  std::error_code error;
  if (fs::equivalent(options.file, options.out, error)) {
    return BadInput(
        "the shrunk replay would replace the original; give it "
        "another name");
  }
  RETURN_IF_ERROR(CheckReplacesOnlyReplay(options.out));
  if (!options.force && fs::is_regular_file(options.out, error)) {
    return BadInput("{} exists; --force replaces it", Printable(options.out));
  }
  const fs::path folder = (fs::path(".") / options.out).parent_path();
  if (fs::is_directory(options.out, error) ||
      (!fs::exists(options.out, error) && access(folder.c_str(), W_OK) != 0)) {
    return BadInput(
        "cannot write {}: name a file in a folder that you may "
        "write to",
        Printable(options.out));
  }
  return absl::OkStatus();
}

std::vector<std::string> ShrinkWarnings(const Shrunk& shrunk) {
  std::vector<std::string> warnings;
  if (shrunk.replay.inputs.empty()) {
    warnings.push_back(
        fmt::format("it fails with no input at all{}",
                    shrunk.failure.breaks_expectation()
                        ? ". Either the scenario alone is at fault, or the "
                          "expectation asks "
                          "for something that the player must do; then say "
                          "with --keep what "
                          "should still happen, as in --keep 'fired(ambush)'"
                        : ", so the scenario alone is at fault"));
  }
  if (!shrunk.minimal) {
    warnings.emplace_back(
        "the budget ran out, so it may get smaller; shrink the new replay, or "
        "raise --budget");
  }
  return warnings;
}

void PrintShrunk(const std::string& out, const Replay& original,
                 const Shrunk& shrunk) {
  const v1::Rules& rules = shrunk.replay.header.rules();
  std::cout << fmt::format("before   {}\nafter    {}\n",
                           ReplayBulk(original).Text(rules),
                           ReplayBulk(shrunk.replay).Text(rules));
  const auto& inputs = shrunk.replay.inputs;
  for (size_t i = 0; i < std::min(inputs.size(), kShrunkInputsListed); ++i) {
    std::cout << "           " << Describe(inputs[i]) << '\n';
  }
  if (inputs.size() > kShrunkInputsListed) {
    std::cout << fmt::format("           and {} more\n",
                             inputs.size() - kShrunkInputsListed);
  }
  std::cout << fmt::format("failure  {}\nwrote    {}, after {}\n",
                           Printable(shrunk.failure.message), Printable(out),
                           Counted(shrunk.trials, "trial", "trials"));
  for (const std::string& warning : ShrinkWarnings(shrunk)) {
    std::cerr << "warning: " << warning << '\n';
  }
}

JsonValue ShrunkJson(const std::string& out, const Replay& original,
                     const Shrunk& shrunk) {
  const Failure& failure = shrunk.failure;
  JsonValue report = {{"file", out},
                      {"outcome", EnumName(failure.outcome)},
                      {"message", failure.message},
                      {"failure_tick", failure.tick},
                      {"before", ReplayBulk(original).Json()},
                      {"after", ReplayBulk(shrunk.replay).Json()},
                      {"trials", shrunk.trials},
                      {"minimal", shrunk.minimal},
                      {"warnings", ShrinkWarnings(shrunk)}};
  if (failure.breaks_expectation()) report["expectation"] = failure.signature;
  return report;
}

}  // namespace

absl::StatusOr<int> RunShrink(const ShrinkOptions& options,
                              const GameMaker& make_game, bool json) {
  RETURN_IF_ERROR(CheckShrinkTarget(options));
  ASSIGN_OR_RETURN(const Replay replay, OpenNamedReplay(options.file));
  const auto tail = ParseTime(options.tail, replay.header.rules().tick_ms());
  RETURN_IF_ERROR(At("--tail", tail.status()));
  ShrinkPlan plan = options.plan;
  plan.tail = *tail;

  const absl::StatusOr<Shrunk> shrunk = Shrink(replay, plan, make_game);
  RETURN_IF_ERROR(At(options.file, shrunk.status()));
  ASSIGN_OR_RETURN(const std::string file, SerializeReplay(shrunk->replay));
  RETURN_IF_ERROR(WriteFile(options.out, file));
  if (json) {
    std::cout << JsonLine(ShrunkJson(options.out, replay, *shrunk));
  } else {
    PrintShrunk(options.out, replay, *shrunk);
  }
  return kExitDone;
}

}  // namespace retake
