#include "sim_server/timeline/replay_run.h"

#include <algorithm>
#include <utility>

#include "sim_server/game/advance.h"

namespace retake {

ReplayRun::ReplayRun(const Game& game, RevisionPtr scenario,
                     const Journal& journal, CheckpointCache& checkpoints)
    : checkpoints_(checkpoints),
      discarded_(journal.Detached()),
      document_(discarded_),
      journal_(journal.Detached()),
      segments_(journal_),
      projector_(game, document_, segments_, checkpoints) {
  document_.Start(std::move(scenario));
}

ReplayRun::~ReplayRun() {
  if (segment_ != nullptr && !kept_) checkpoints_.EraseSegment(segment_->id);
}

absl::Status ReplayRun::Play(const Replay& replay, const Pulse& pulse) {
  constexpr Tick kStride = 50;
  Simulator& simulator = projector_.simulator();
  const absl::StatusOr<const Segment*> root = simulator.BeginRoot();
  failure_ = root.status();
  if (!root.ok()) return absl::OkStatus();
  segment_ = *root;
  RETURN_IF_ERROR(CompareHashes(replay, 0));
  while (failure_.ok() && reached() < replay.end_tick()) {
    const Tick from = reached();
    RETURN_IF_ERROR(pulse(from, replay.end_tick()));
    ASSIGN_OR_RETURN(
        const Outcome outcome,
        simulator.Grow(*segment_, std::min(replay.end_tick(), from + kStride),
                       replay.inputs, Deadline::max()));
    failure_ = outcome.game;
    RETURN_IF_ERROR(CompareHashes(replay, from + 1));
  }
  return absl::OkStatus();
}

void ReplayRun::HandOver(const Take& take, uint64_t revision,
                         Timeline& timeline, Journal& journal) const {
  if (segment_ == nullptr) return;
  Segment segment = *segment_;
  segment.basis.revision = revision;
  if (revision == kForeignRevision) segment.basis.foreign = document_.head();
  const auto used = InputsBetween(take.inputs.all(), 0, segment.end);
  segment.basis.inputs = InputList({used.begin(), used.end()});
  journal.Adopt(journal_);
  timeline.Import(take, std::move(segment));
}

absl::Status ReplayRun::CompareHashes(const Replay& replay, Tick from) {
  ASSIGN_OR_RETURN(const auto hashes,
                   segments_.Hashes(*segment_, from, reached()));
  for (Tick tick = from; tick <= reached() && !first_mismatch_; ++tick) {
    bool same = hashes[tick - from] == replay.hashes[tick];
    if (IntervenesAt(replay.inputs, tick)) {
      const absl::StatusOr<Shown> shown =
          projector_.Show(*segment_, tick, replay.inputs);
      same = shown.ok() && shown->hash == replay.hashes[tick];
    }
    if (!same) first_mismatch_ = tick;
  }
  return absl::OkStatus();
}

}  // namespace retake
