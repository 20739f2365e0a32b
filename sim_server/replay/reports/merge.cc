#include "sim_server/replay/reports/merge.h"

#include <algorithm>
#include <filesystem>
#include <map>
#include <vector>

#include "common/exit_code.h"
#include "common/status.h"
#include "common/text.h"
#include "sim_server/replay/reports/outcomes.h"

namespace retake {
namespace {

using ShardsByIndex = std::map<uint32_t, const NamedReport*>;

absl::Status CheckShardBelongs(const NamedReport& shard,
                               const NamedReport& first) {
  const v1::ShardStamp& stamp = shard.report.shard();
  const v1::ShardStamp& wanted = first.report.shard();
  if (!shard.report.has_shard()) {
    return BadInput("it covers a whole corpus, and is no shard; leave it out");
  }
  if (stamp.index() >= stamp.count()) {
    return BadInput("there is no shard {}/{}", stamp.index(), stamp.count());
  }
  if (stamp.count() != wanted.count()) {
    return BadInput("it is one of {} shards, but {} is one of {}",
                    stamp.count(), first.file, wanted.count());
  }
  if (stamp.corpus_digest() != wanted.corpus_digest() ||
      stamp.corpus_size() != wanted.corpus_size()) {
    return BadInput(
        "it is from another corpus than {}; all shards must be run on the same "
        "replays, with the same command, scenario and expectations",
        first.file);
  }
  return absl::OkStatus();
}

absl::Status CheckNoShardMissing(const ShardsByIndex& shards, uint32_t count) {
  constexpr size_t kMostNamed = 20;
  const size_t missing = count - shards.size();
  if (missing == 0) return absl::OkStatus();
  std::vector<std::string> named;
  for (uint32_t i = 0; named.size() < std::min(missing, kMostNamed); ++i) {
    if (!shards.contains(i)) named.push_back(fmt::format("{}/{}", i, count));
  }
  return NotFound("{} missing: {}{}; run {} and merge again",
                  Counted(missing, "shard is", "shards are"),
                  fmt::join(named, ", "), missing > kMostNamed ? ", ..." : "",
                  missing == 1 ? "it" : "them");
}

absl::Status CheckShardsComplete(std::span<const NamedReport> shards) {
  ShardsByIndex by_index;
  size_t replays = 0;
  for (const NamedReport& shard : shards) {
    RETURN_IF_ERROR(At(shard.file, CheckShardBelongs(shard, shards.front())));
    const v1::ShardStamp& stamp = shard.report.shard();
    const auto [earlier, added] = by_index.emplace(stamp.index(), &shard);
    if (!added) {
      return BadInput("shard {}/{} is given twice, as {} and as {}",
                      stamp.index(), stamp.count(), earlier->second->file,
                      shard.file);
    }
    replays += shard.report.replays_size();
  }
  const v1::ShardStamp& stamp = shards.front().report.shard();
  RETURN_IF_ERROR(CheckNoShardMissing(by_index, stamp.count()));
  if (replays != stamp.corpus_size()) {
    return BadInput("the shards hold {}, but their corpus has {}",
                    Counted(replays, "replay", "replays"), stamp.corpus_size());
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<v1::Verdicts> MergeShards(std::span<const NamedReport> shards) {
  const v1::Verdicts& first = shards.front().report;
  if (shards.size() > 1 || first.has_shard()) {
    RETURN_IF_ERROR(CheckShardsComplete(shards));
  }
  v1::Verdicts merged;
  if (first.has_scenario()) merged.set_scenario(first.scenario());
  auto& replays = *merged.mutable_replays();
  for (const NamedReport& shard : shards) {
    replays.MergeFrom(shard.report.replays());
  }
  if (replays.empty()) return BadInput("the reports hold no replays");
  std::ranges::stable_sort(replays, {}, [](const v1::Verdict& verdict) {
    return std::filesystem::path(verdict.file());
  });
  merged.set_ok(ExitCodeOfReport(merged) == kExitDone);
  return merged;
}

}  // namespace retake
