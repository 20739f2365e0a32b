#include "sim_server/session/housekeeping.h"

#include <algorithm>
#include <functional>
#include <vector>

#include "sim_server/timeline/pruning.h"

namespace retake {
namespace {

// The journal lasts as long as the session, whereas a workspace is reloaded.
uint64_t PinOwner(const Surroundings& session) {
  return std::hash<const Journal*>()(&session.journal);
}

void AddPin(const Timeline& timeline, const Take& take, Tick tick,
            std::vector<CheckpointPin>& pins) {
  if (tick > take.end()) return;
  const std::optional<int> chain = timeline.SurveyOf(take).At(tick).chain;
  if (!chain) return;
  const v1::Chain cut =
      timeline.segments().Cut(take.record.chains(*chain), tick);
  pins.push_back({cut.leaf(), cut.end()});
}

// The playhead and the markers of every take.
void PinCheckpoints(const Workspace& space) {
  std::vector<CheckpointPin> pins;
  for (const auto& [id, take] : space.timeline.takes().all()) {
    if (id == space.record.take()) {
      AddPin(space.timeline, take, space.tick(), pins);
    }
    for (const v1::Marker& marker : take.record.markers()) {
      AddPin(space.timeline, take, marker.tick(), pins);
    }
  }
  space.checkpoints.SetPins(PinOwner(space), std::move(pins));
}

}  // namespace

absl::Status KeepHouse(Workspace& space) {
  if (space.mode() != v1::MODE_PLAY &&
      space.pruned_at != space.journal.writes()) {
    Prune(space.timeline, space.document, space.history);
    space.pruned_at = space.journal.writes();
  }
  PinCheckpoints(space);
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

v1::CheckpointList CheckpointsShown(const Workspace& space) {
  v1::CheckpointList list;
  if (space.record.take() == 0) return list;
  const Take& take = space.take();
  const SegmentTable& segments = space.timeline.segments();
  for (const Stretch& stretch : space.timeline.SurveyOf(take).stretches()) {
    if (!stretch.chain) continue;
    for (const auto& [segment, last] : segments.PiecesOf(
             segments.Cut(take.record.chains(*stretch.chain), stretch.to))) {
      if (last < stretch.from) continue;
      const Tick first = std::max(stretch.from, segment->first_owned());
      for (const CheckpointInfo& info : space.checkpoints.List(segment->id)) {
        if (info.tick >= first && info.tick <= last) list.add_ticks(info.tick);
      }
    }
  }
  return list;
}

void UnpinCheckpoints(const Surroundings& session) {
  session.checkpoints.SetPins(PinOwner(session), {});
}

}  // namespace retake
