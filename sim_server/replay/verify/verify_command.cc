#include "sim_server/replay/verify/verify_command.h"

#include <unistd.h>

#include <algorithm>
#include <iostream>

#include "common/exit_code.h"
#include "common/files.h"
#include "common/status.h"
#include "common/text.h"
#include "sim_server/replay/console.h"
#include "sim_server/replay/verify/corpus.h"
#include "sim_server/replay/verify/parallel_verifier.h"
#include "sim_server/replay/verify/reports.h"

namespace retake {
namespace {

// Prints verdicts as they come, above a line of progress on a terminal.
class VerifyConsole {
 public:
  VerifyConsole(size_t replays, bool json) : replays_(replays), json_(json) {}

  void ShowProgress(double share) {
    progress_.Show(share, fmt::format("replay {} of {}", shown_ + 1, replays_));
  }

  void ShowVerdict(const Verdict& verdict) {
    progress_.Clear();
    ++shown_;
    if (verdict.outcome == Outcome::kUnreadable) {
      std::cerr << VerdictLine(verdict, TakesColour(STDERR_FILENO)) << '\n';
    } else if (!json_) {
      std::cout << VerdictLine(verdict, TakesColour(STDOUT_FILENO)) << '\n'
                << std::flush;
    }
  }

 private:
  size_t replays_;
  bool json_;
  size_t shown_ = 0;
  ProgressLine progress_;
};

// `verify --junit *.retake` would otherwise replace the first replay.
absl::Status CheckReportPath(const std::filesystem::path& report,
                             std::span<const std::filesystem::path> replays) {
  const auto is_report = [&report](const std::filesystem::path& replay) {
    std::error_code ignored;
    return std::filesystem::equivalent(report, replay, ignored);
  };
  if (HasReplayName(report) || std::ranges::any_of(replays, is_report)) {
    return BadInput(
        "--junit would write over the replay {}; name a report, such as "
        "report.xml",
        Printable(report.native()));
  }
  return absl::OkStatus();
}

int ExitCodeOfVerdicts(std::span<const Verdict> verdicts) {
  if (std::ranges::count(verdicts, Outcome::kUnreadable, &Verdict::outcome) >
      0) {
    return kExitBadInput;
  }
  return std::ranges::all_of(verdicts, &Verdict::ok) ? kExitDone
                                                     : kExitCheckFailed;
}

}  // namespace

absl::StatusOr<int> RunVerify(const VerifyOptions& options, const Game& game) {
  ASSIGN_OR_RETURN(const Shard shard, Shard::Parse(options.shard));
  ASSIGN_OR_RETURN(const auto corpus, FindReplays(options.paths));
  if (options.junit) RETURN_IF_ERROR(CheckReportPath(*options.junit, corpus));
  const std::vector<std::filesystem::path> files = shard.Select(corpus);

  VerifyConsole console(files.size(), options.json);
  const std::vector<Verdict> verdicts = VerifyFiles(
      files, game, options.jobs,
      {.decided = [&](const Verdict& verdict) { console.ShowVerdict(verdict); },
       .progressed = [&](double share) { console.ShowProgress(share); }});

  std::cout << (options.json ? JsonReport(verdicts)
                             : SummaryLine(verdicts) + "\n");
  if (options.junit) {
    RETURN_IF_ERROR(WriteFile(*options.junit, JunitReport(verdicts)));
  }
  if (!std::cout.flush()) return BadInput("cannot write to standard output");
  return ExitCodeOfVerdicts(verdicts);
}

}  // namespace retake
