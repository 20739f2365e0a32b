#include "sim_server/replay/rebaseline/rebaseline_command.h"

#include <unistd.h>

#include <algorithm>
#include <iostream>
#include <utility>

#include "common/exit_code.h"
#include "common/status.h"
#include "sim_server/replay/console.h"
#include "sim_server/replay/expect/edited_scenario.h"
#include "sim_server/replay/rebaseline/rebaseline_report.h"
#include "sim_server/replay/rebaseline/renewal.h"
#include "sim_server/replay/rebaseline/replay_draft.h"
#include "sim_server/replay/verify/corpus.h"

namespace retake {
namespace {

// Children play, and only the parent writes, so a limit never hits a write.
class Rebaseliner {
 public:
  Rebaseliner(const RebaselineOptions& options, RenewalPlan plan,
              const GameMaker& make_game, bool quiet)
      : options_(options),
        plan_(std::move(plan)),
        make_game_(make_game),
        quiet_(quiet),
        pool_(options.children) {}

  absl::StatusOr<std::vector<Rebaselined>> Run(
      std::span<const std::filesystem::path> files) {
    decided_.resize(files.size());
    for (const std::filesystem::path& file : files) {
      Start(entries_.size(), /*compare=*/plan_.scenario.has_value());
      entries_.push_back({.file = file});
    }
    const absl::Status drained = pool_.Drain([this] {
      progress_.Show(static_cast<double>(std::ranges::count(decided_, true)) /
                         static_cast<double>(decided_.size()),
                     "rebaselining");
    });
    progress_.Clear();
    RETURN_IF_ERROR(drained);
    return std::move(entries_);
  }

 private:
  void Start(size_t index, bool compare) {
    const auto renew =
        [this, index,
         compare](const TickReporter& reporter) -> absl::StatusOr<std::string> {
      ASSIGN_OR_RETURN(const auto game, make_game_());
      RenewalPlan plan = plan_;
      plan.compare = compare;
      ASSIGN_OR_RETURN(const Renewal renewal,
                       Renew(entries_[index].file, *game, plan, reporter));
      return renewal.Encode();
    };
    pool_.Add(renew, [this, index, compare](const ChildResult& child) {
      const bool died = child.ending != ChildResult::Ending::kReturned;
      // The new scenario may be the very cure for what kills the old course.
      if (died && compare) return Start(index, /*compare=*/false);
      Rebaselined& entry = entries_[index];
      if (const absl::Status status = Apply(child, entry); !status.ok()) {
        entry.reason = (died ? "the game " : "") + MessageOf(status);
        entry.exit_code = ExitCodeFor(status) == kExitBadInput
                              ? kExitBadInput
                              : kExitCheckFailed;
      }
      decided_[index] = true;
      PrintThoseDue();
    });
  }

  absl::Status Apply(const ChildResult& child, Rebaselined& entry) const {
    RETURN_IF_ERROR(child.output.status());
    ASSIGN_OR_RETURN(Renewal renewal, Renewal::Decode(*child.output));
    entry.changes = std::move(renewal.changes);
    entry.verdict = std::move(renewal.verdict);
    if (renewal.file.empty()) return Refused("{}", entry.verdict.message());
    if (renewal.other_scenario && !options_.force) {
      return Refused(
          "it was recorded on another scenario, with another UUID; --force "
          "rewrites it anyway");
    }
    if (!entry.verdict.ok() && !options_.force) {
      return Refused(
          "{}{}", entry.verdict.message(),
          entry.changes.empty() ? "" : "; --force rewrites it anyway");
    }
    if (entry.changes.empty()) {
      entry.result = Rebaselined::Result::kUnchanged;
    } else if (options_.dry_run) {
      entry.result = Rebaselined::Result::kWouldChange;
    } else {
      RETURN_IF_ERROR(
          ReplaceUnchanged(entry.file, renewal.digest, renewal.file));
      entry.result = Rebaselined::Result::kRewritten;
    }
    return absl::OkStatus();
  }

  // By path, whichever ends first.
  void PrintThoseDue() {
    for (; !quiet_ && printed_ < decided_.size() && decided_[printed_];
         ++printed_) {
      progress_.Clear();
      std::cout << RebaselinedLines(entries_[printed_],
                                    TakesColour(STDOUT_FILENO))
                << std::flush;
    }
  }

  const RebaselineOptions& options_;
  RenewalPlan plan_;
  const GameMaker& make_game_;
  bool quiet_;
  ChildPool pool_;
  ProgressLine progress_;
  std::vector<Rebaselined> entries_;
  std::vector<bool> decided_;
  size_t printed_ = 0;
};

}  // namespace

absl::StatusOr<int> RunRebaseline(const RebaselineOptions& options,
                                  const GameMaker& make_game, bool json) {
  ASSIGN_OR_RETURN(const auto files, FindReplays(options.paths));
  RenewalPlan plan;
  plan.finish = options.finish;
  if (options.scenario) {
    ASSIGN_OR_RETURN(
        plan.scenario,
        ReadEditedScenario(*options.scenario, options.children, make_game));
  }
  ASSIGN_OR_RETURN(
      const auto entries,
      Rebaseliner(options, std::move(plan), make_game, json).Run(files));
  std::cout << (json ? RebaselineJson(entries) : RebaselineSummary(entries));
  return std::ranges::max_element(entries, {}, &Rebaselined::exit_code)
      ->exit_code;
}

}  // namespace retake
