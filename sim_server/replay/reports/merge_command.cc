#include "sim_server/replay/reports/merge_command.h"

#include <utility>

#include "common/files.h"
#include "common/status.h"
#include "sim_server/replay/expect/edited_scenario.h"
#include "sim_server/replay/reports/json_report.h"
#include "sim_server/replay/reports/merge.h"
#include "sim_server/replay/reports/text_report.h"
#include "sim_server/replay/verify/corpus.h"

namespace retake {
namespace {

absl::StatusOr<std::vector<std::filesystem::path>> FindShardReports(
    const MergeOptions& options) {
  ASSIGN_OR_RETURN(auto files, FindFilesEndingIn(options.paths, ".json"));
  // An earlier merge may have left its report among the shards'.
  std::erase_if(files, [&options](const std::filesystem::path& file) {
    std::error_code ignored;
    return options.reports.json &&
           std::filesystem::equivalent(file, *options.reports.json, ignored);
  });
  if (files.empty()) {
    return NotFound("found no reports in {}; their names end in .json",
                    fmt::join(options.paths, ", "));
  }
  return files;
}

absl::StatusOr<v1::Verdicts> ReadAndMergeShards(
    std::span<const std::filesystem::path> files) {
  std::vector<NamedReport> shards;
  for (const std::filesystem::path& file : files) {
    ASSIGN_OR_RETURN(const std::string bytes, ReadFile(file));
    absl::StatusOr<v1::Verdicts> report = ParseJsonReport(bytes);
    RETURN_IF_ERROR(At(file.native(), report.status()));
    shards.push_back({file, *std::move(report)});
  }
  return MergeShards(shards);
}

}  // namespace

absl::StatusOr<int> RunMerge(const MergeOptions& options,
                             const GameMaker& make_game) {
  ASSIGN_OR_RETURN(auto inputs, FindShardReports(options));
  ASSIGN_OR_RETURN(const v1::Verdicts merged, ReadAndMergeShards(inputs));
  if (merged.has_scenario()) inputs.emplace_back(merged.scenario());
  for (const v1::Verdict& verdict : merged.replays()) {
    inputs.emplace_back(verdict.file());
  }
  RETURN_IF_ERROR(CheckReportFiles(options.reports, inputs));

  PageSources sources = {.make_game = make_game, .children = options.children};
  absl::StatusOr<v1::Scenario> scenario;
  if (options.reports.html && merged.has_scenario()) {
    scenario = ReadScenarioFile(merged.scenario());
    RETURN_IF_ERROR(At("--html needs the scenario that the shards played",
                       scenario.status()));
    sources.scenario = &*scenario;
  }
  for (const v1::Verdict& verdict : merged.replays()) {
    PrintVerdict(verdict, options.json);
  }
  return DeliverReport(merged, options.json, options.reports, sources);
}

}  // namespace retake
