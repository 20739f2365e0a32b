#include "sim_server/timeline/simulator.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "sim_server/game/advance.h"
#include "sim_server/game/game_lost.h"

namespace retake {
namespace {

constexpr Tick kTicksPerStride = 5;
constexpr Tick kFarthestCheckpoints = 50;

// A seek steps for about as long as recording did between two checkpoints.
Tick CheckpointSpacing(std::chrono::nanoseconds stepping) {
  return stepping >= std::chrono::milliseconds(2) ? kTicksPerStride
                                                  : kFarthestCheckpoints;
}

}  // namespace

absl::StatusOr<const World*> Simulator::StateAt(const Segment& segment,
                                                Tick tick) {
  if (const absl::Status reached = Reach(segment, tick); !reached.ok()) {
    Release();
    return reached;
  }
  return world_.get();
}

absl::StatusOr<const Segment*> Simulator::BeginRoot() {
  Growth first;
  ASSIGN_OR_RETURN(world_,
                   game_.Init(document_.head(), {.reads = &first.reads}));
  return Begin(0, std::move(first));
}

absl::StatusOr<const Segment*> Simulator::BeginChild(const Segment& parent,
                                                     Tick start) {
  RETURN_IF_ERROR(StateAt(parent, start).status());
  segment_ = 0;
  RETURN_IF_ERROR(world_->Patch(document_.head()));
  return Begin(parent.id, {});
}

absl::StatusOr<Outcome> Simulator::Grow(const Segment& segment, Tick to,
                                        std::span<const v1::Input> inputs,
                                        Deadline deadline) {
  RETURN_IF_ERROR(StateAt(segment, segment.end).status());
  Growth growth;
  absl::Status outcome;
  auto now = std::chrono::steady_clock::now();
  do {
    const auto began = now;
    outcome =
        Advance(*world_, std::min(to, world_->tick() + kTicksPerStride), inputs,
                {.reads = &growth.reads,
                 .events = &growth.events,
                 .hashes = &growth.hashes});
    now = std::chrono::steady_clock::now();
    stepping_since_checkpoint_ += now - began;
    const Tick spacing = CheckpointSpacing(stepping_since_checkpoint_);
    if (outcome.ok() && world_->tick() >= last_checkpoint_ + spacing) {
      outcome = SaveCheckpoint();
    }
  } while (outcome.ok() && world_->tick() < to && now < deadline);
  if (!outcome.ok()) Release();
  RETURN_IF_ERROR(
      segments_.Grow(segment.id, growth, *document_.head(), inputs));
  return Outcome{std::move(outcome), std::move(growth.events)};
}

absl::Status Simulator::Reach(const Segment& target, Tick tick) {
  if (world_ != nullptr && segment_ == target.id && world_->tick() == tick)
    return absl::OkStatus();
  RETURN_IF_ERROR(Simulate(target, tick));
  ASSIGN_OR_RETURN(const bool matches, MatchesRecord(*world_, target));
  if (matches) return absl::OkStatus();
  return Internal(
      "tick {} came out differently from when it was first simulated, so the "
      "game is not deterministic, does not save its whole state, or has new "
      "code under the same build (`retake audit` drops false states)",
      tick);
}

absl::Status Simulator::Simulate(const Segment& target, Tick tick) {
  std::vector<Piece> route = {{&target, tick}};
  while (true) {
    const auto [segment, last] = route.back();
    ASSIGN_OR_RETURN(const bool resumed, Resume(*segment, last));
    if (resumed) break;
    if (segment->parent == 0) {
      ASSIGN_OR_RETURN(const RevisionPtr revision,
                       RevisionOf(segment->basis, document_));
      ASSIGN_OR_RETURN(world_, game_.Init(revision, {}));
      segment_ = segment->id;
      RETURN_IF_ERROR(SaveCheckpoint());
      break;
    }
    route.push_back({&segments_.at(segment->parent), segment->start});
  }
  for (; !route.empty(); route.pop_back()) {
    RETURN_IF_ERROR(Replay(*route.back().segment, route.back().last));
  }
  return absl::OkStatus();
}

absl::StatusOr<bool> Simulator::Resume(const Segment& segment, Tick tick) {
  const bool warm =
      world_ != nullptr && segment_ == segment.id && world_->tick() <= tick;
  // A few steps cost less than a load.
  const Tick from = warm ? world_->tick() + kTicksPerStride : segment.start;
  for (Tick to = tick; from <= to;) {
    const std::optional<Checkpoint> found =
        checkpoints_.Find(segment.id, from, to);
    if (!found) break;
    ASSIGN_OR_RETURN(const RevisionPtr revision,
                     RevisionOf(segment.basis, document_));
    auto loaded = game_.Load(found->state, revision);
    if (IsGameLost(loaded.status())) return loaded.status();
    bool intact = loaded.ok() && (*loaded)->tick() == found->tick;
    if (intact) {
      ASSIGN_OR_RETURN(intact, MatchesRecord(**loaded, segment));
    }
    if (intact) {
      world_ = *std::move(loaded);
      segment_ = segment.id;
      last_checkpoint_ = found->tick;
      stepping_since_checkpoint_ = {};
      return true;
    }
    checkpoints_.Erase(segment.id, found->tick);
    if (found->tick == 0) break;
    to = found->tick - 1;
  }
  return warm;
}

// The world is a state of `segment`, or its parent's state at the start.
absl::Status Simulator::Replay(const Segment& segment, Tick to) {
  if (segment_ != segment.id) {
    ASSIGN_OR_RETURN(const RevisionPtr revision,
                     RevisionOf(segment.basis, document_));
    RETURN_IF_ERROR(world_->Patch(revision));
    segment_ = segment.id;
    RETURN_IF_ERROR(SaveCheckpoint());
  }
  // Going further than checkpoints ever lie apart means that some are lost.
  while (to - world_->tick() > kFarthestCheckpoints) {
    RETURN_IF_ERROR(Advance(*world_, world_->tick() + kFarthestCheckpoints / 2,
                            segment.basis.inputs.all()));
    RETURN_IF_ERROR(SaveCheckpoint());
  }
  return Advance(*world_, to, segment.basis.inputs.all());
}

absl::StatusOr<const Segment*> Simulator::Begin(uint64_t parent, Growth first) {
  segment_ = 0;
  ASSIGN_OR_RETURN(first.hashes.emplace_back(), world_->Hash());
  ASSIGN_OR_RETURN(const Segment* segment,
                   segments_.Add(parent, world_->tick(), document_.number(),
                                 *document_.head(), first));
  segment_ = segment->id;
  RETURN_IF_ERROR(SaveCheckpoint());
  return segment;
}

absl::StatusOr<bool> Simulator::MatchesRecord(const World& world,
                                              const Segment& segment) {
  ASSIGN_OR_RETURN(const uint64_t hash, world.Hash());
  ASSIGN_OR_RETURN(const std::vector<uint64_t> recorded,
                   segments_.Hashes(segment, world.tick(), world.tick()));
  return hash == recorded.front();
}

absl::Status Simulator::SaveCheckpoint() {
  ASSIGN_OR_RETURN(std::string state, world_->Save());
  checkpoints_.Put(segment_, world_->tick(), std::move(state));
  last_checkpoint_ = world_->tick();
  stepping_since_checkpoint_ = {};
  return absl::OkStatus();
}

}  // namespace retake
