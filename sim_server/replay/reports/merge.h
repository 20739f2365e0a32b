#ifndef SIM_SERVER_REPLAY_REPORTS_MERGE_H_
#define SIM_SERVER_REPLAY_REPORTS_MERGE_H_

#include <span>
#include <string>

#include "absl/status/statusor.h"
#include "retake/v1/verdict.pb.h"

namespace retake {

struct NamedReport {
  std::string file;
  v1::Verdicts report;
};

// Joins the reports of all shards of one corpus, each given once. A lone report
// of a whole corpus is taken as it is. `shards` is not empty.
absl::StatusOr<v1::Verdicts> MergeShards(std::span<const NamedReport> shards);

}  // namespace retake

#endif  // SIM_SERVER_REPLAY_REPORTS_MERGE_H_
