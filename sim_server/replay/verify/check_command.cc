#include "sim_server/replay/verify/check_command.h"

#include <utility>

#include "common/hash.h"
#include "common/scenario_file.h"
#include "common/status.h"
#include "common/text.h"
#include "sim_server/game/query/expectation.h"
#include "sim_server/replay/console.h"
#include "sim_server/replay/expect/edited_scenario.h"
#include "sim_server/replay/reports/text_report.h"
#include "sim_server/replay/verify/checks.h"
#include "sim_server/replay/verify/corpus.h"
#include "sim_server/replay/verify/corpus_run.h"
#include "sim_server/replay/verify/shard.h"

namespace retake {
namespace {

uint64_t DigestOfTask(bool compare_hashes, const TrialPlan& plan) {
  uint64_t digest = HashBytes(compare_hashes ? "verify" : "test");
  if (plan.scenario != nullptr) {
    digest = HashBytes(SerializeScenario(*plan.scenario), digest);
  }
  for (const std::string& text : plan.expectations) {
    digest = HashBytes(text, digest);
  }
  return digest;
}

// Prints verdicts as they come, above a line of progress on a terminal.
absl::StatusOr<v1::Verdicts> CheckAndPrint(
    std::span<const std::filesystem::path> files,
    const CheckCommandOptions& options, const TrialPlan& plan,
    const GameMaker& make_game) {
  ProgressLine progress;
  size_t printed = 0;
  const auto check = [&](ReplayJobs& jobs, ReplayJobs::Done decided) {
    if (options.compare_hashes) {
      StartVerifying(jobs, plan, !options.no_split, std::move(decided));
    } else {
      StartTesting(jobs, plan, std::move(decided));
    }
  };
  const auto print = [&](const v1::Verdict& verdict) {
    progress.Clear();
    PrintVerdict(verdict, options.json);
    ++printed;
  };
  const auto show_progress = [&](double share) {
    if (printed == files.size()) return;
    progress.Show(share,
                  fmt::format("replay {} of {}", printed + 1, files.size()));
  };
  return CheckCorpus(
      files, {make_game, options.children, check, print, show_progress});
}

absl::Status CheckTaskOptions(const CheckCommandOptions& options,
                              std::vector<std::filesystem::path> inputs) {
  for (const std::string& text : options.expectations) {
    if (!IsUtf8(text)) return BadInput("--expect {}: not UTF-8", Quoted(text));
    RETURN_IF_ERROR(
        At("--expect " + Quoted(text), query::CheckExpectationSyntax(text)));
  }
  if (options.scenario) inputs.emplace_back(*options.scenario);
  return CheckReportFiles(options.reports, inputs);
}

}  // namespace

absl::StatusOr<int> RunCheckCommand(const CheckCommandOptions& options,
                                    const GameMaker& make_game) {
  ASSIGN_OR_RETURN(const Shard shard,
                   Shard::Parse(options.shard.value_or("0/1")));
  ShardShare share;
  ASSIGN_OR_RETURN(share.files, FindReplays(options.paths));
  RETURN_IF_ERROR(CheckTaskOptions(options, share.files));

  TrialPlan plan = {.any_scenario = options.force,
                    .expectations = options.expectations};
  v1::Scenario scenario;
  if (options.scenario) {
    ASSIGN_OR_RETURN(scenario, ReadEditedScenario(*options.scenario,
                                                  options.children, make_game));
    plan.scenario = &scenario;
  }
  if (options.shard) {
    share = TakeShard(share.files, shard,
                      DigestOfTask(options.compare_hashes, plan));
  }

  ASSIGN_OR_RETURN(v1::Verdicts report,
                   CheckAndPrint(share.files, options, plan, make_game));
  if (options.shard) *report.mutable_shard() = share.stamp;
  if (options.scenario) report.set_scenario(Printable(*options.scenario));
  return DeliverReport(report, options.json, options.reports,
                       {make_game, options.children, plan.scenario});
}

}  // namespace retake
