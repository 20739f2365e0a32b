#include "sim_server/session/housekeeping.h"

#include "sim_server/timeline/pruning.h"

namespace retake {

absl::Status KeepHouse(Workspace& space) {
  if (space.mode() != v1::MODE_PLAY &&
      space.pruned_at != space.journal.writes()) {
    Prune(space.timeline, space.document, space.history);
    space.pruned_at = space.journal.writes();
  }
  return absl::OkStatus();
}

v1::StorageReport PruneAndMeasure(Workspace& space) {
  Prune(space.timeline, space.document, space.history);
  v1::StorageReport report;
  for (const auto& [id, take] : space.timeline.takes().all()) {
    report.set_chains(report.chains() + take.record.chains_size());
  }
  report.set_segments(space.timeline.segments().all().size());
  report.set_revisions(space.document.number() - space.document.oldest() + 1);
  for (const auto& [id, segment] : space.timeline.segments().all()) {
    for (const CheckpointInfo& info : space.checkpoints.List(id)) {
      report.set_checkpoints(report.checkpoints() + 1);
      report.set_checkpoint_bytes(report.checkpoint_bytes() +
                                  info.stored_bytes);
    }
  }
  return report;
}

}  // namespace retake
