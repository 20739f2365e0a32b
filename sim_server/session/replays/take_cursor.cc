#include "sim_server/session/replays/take_cursor.h"

#include <algorithm>
#include <iterator>
#include <utility>

#include "common/limits.h"
#include "common/text.h"
#include "sim_server/game/advance.h"
#include "sim_server/session/modes.h"
#include "sim_server/session/replays/exporting.h"

namespace retake {

void ReplayGrowth::Append(ReplayGrowth later) {
  scenario = std::move(later.scenario);
  if (later.header) header = std::move(later.header);
  hashes.insert(hashes.end(), later.hashes.begin(), later.hashes.end());
  std::ranges::move(later.inputs, std::back_inserter(inputs));
  std::ranges::move(later.checkpoints, std::back_inserter(checkpoints));
  receipt = std::move(later.receipt);
}

absl::StatusOr<ReplayGrowth> TakeCursor::Advance(Workspace& space) {
  const bool begun = take_ != 0;
  ReplayGrowth growth;
  if (begun) {
    RETURN_IF_ERROR(CheckSameTake(space));
    RETURN_IF_ERROR(CheckSamePast(space));
  } else if (IsTest(space.mode())) {
    RETURN_IF_ERROR(CheckExportable(space, space.take().end()));
  } else {
    return growth;
  }
  const Take& take = space.take();
  growth.scenario = space.document.head();
  if (!begun || take.NotesDigest(take.end()) != notes_digest_) {
    growth.header = HeaderFor(space, take.end());
  }
  ASSIGN_OR_RETURN(growth.hashes, space.timeline.TrueHashes(
                                      take, begun ? last_ + 1 : 0, take.end()));
  growth.inputs = RecordedBetween(take, last_, take.end());
  std::erase_if(growth.inputs, [this](const v1::Input& input) {
    return input.tick() == last_ && input.id() <= stamp_;
  });
  if (!growth.hashes.empty())
    RETURN_IF_ERROR(AddCheckpointIfDue(space, growth));
  growth.receipt = ReceiptFor(take, take.end());
  MoveToEnd(space);
  return growth;
}

absl::Status TakeCursor::CheckSameTake(const Workspace& space) const {
  if (space.record.epoch() != epoch_) {
    const bool stopped = !IsTest(space.mode()) && space.record.take() != 0;
    return stopped ? Refused("the test was stopped")
                   : Refused("the session was reopened");
  }
  const v1::StoredTake& now = space.take().record;
  if (now.id() == take_) return absl::OkStatus();
  if (now.parent() == take_ && now.id() > stamp_) {
    return Refused("the take was forked at {}, and the test goes on in {}",
                   space.When(now.fork_tick()), Quoted(now.name()));
  }
  return Refused("the take was left for {}", Quoted(now.name()));
}

absl::Status TakeCursor::CheckSamePast(const Workspace& space) const {
  if (space.document.head()->digest() != scenario_digest_) {
    return Refused("the scenario was edited");
  }
  const Take& take = space.take();
  std::vector<uint64_t> held;
  for (const v1::Input& input :
       InputsBetween(take.inputs.all(), last_, last_ + 1)) {
    // A new order leaves its tick's hash true, but an intervention does not.
    if (input.id() <= stamp_ || !input.has_order()) held.push_back(input.id());
  }
  if (held != last_inputs_ || take.inputs.Digest(0, last_) != earlier_inputs_) {
    return Refused("the take's recording was edited");
  }
  if (take.end() < last_ || !CheckExportable(space, take.end()).ok()) {
    return Refused("the take is no longer wholly valid");
  }
  return absl::OkStatus();
}

// The take's length is not known yet, so the usual gap grows with it.
absl::Status TakeCursor::AddCheckpointIfDue(Workspace& space,
                                            ReplayGrowth& growth) {
  const Tick end = space.take().end();
  const Tick gap = interval_.value_or(
      std::max(kUsualCheckpointGapMs / space.tick_ms(), last_checkpoint_ / 4));
  const size_t budget = interval_ ? kMaxFileBytes / 2 : kUsualCheckpointBytes;
  if (gap == 0 || end - last_checkpoint_ < gap || checkpoint_bytes_ >= budget) {
    return absl::OkStatus();
  }
  v1::ReplayCheckpoint& checkpoint = growth.checkpoints.emplace_back();
  checkpoint.set_tick(end);
  ASSIGN_OR_RETURN(*checkpoint.mutable_state(),
                   space.timeline.TrueState(space.take(), end));
  last_checkpoint_ = end;
  checkpoint_bytes_ += checkpoint.state().size();
  return absl::OkStatus();
}

void TakeCursor::MoveToEnd(const Workspace& space) {
  const Take& take = space.take();
  take_ = take.id();
  epoch_ = space.record.epoch();
  scenario_digest_ = space.document.head()->digest();
  last_ = take.end();
  earlier_inputs_ = take.inputs.Digest(0, last_);
  last_inputs_.clear();
  for (const v1::Input& input :
       InputsBetween(take.inputs.all(), last_, last_ + 1)) {
    last_inputs_.push_back(input.id());
  }
  stamp_ = space.timeline.takes().stamp();
  notes_digest_ = take.NotesDigest(last_);
}

}  // namespace retake
