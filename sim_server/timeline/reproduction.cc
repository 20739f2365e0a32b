#include "sim_server/timeline/reproduction.h"

#include <algorithm>
#include <map>
#include <memory>
#include <utility>
#include <vector>

#include "sim_server/game/advance.h"

namespace retake {
namespace {

class Reproduction {
 public:
  Reproduction(const Game& game, Document& document,
               const SegmentTable& segments)
      : game_(game), document_(document), segments_(segments) {
    for (const auto& [id, segment] : segments.all()) {
      if (segment.parent == 0) {
        waiting_.push_back({&segment, nullptr});
      } else {
        children_[segment.parent].emplace(segment.start, &segment);
      }
    }
  }

  absl::StatusOr<bool> Run() {
    while (!waiting_.empty()) {
      Start start = std::move(waiting_.back());
      waiting_.pop_back();
      ASSIGN_OR_RETURN(const bool same,
                       Follow(*start.segment, std::move(start.world)));
      if (!same) return false;
    }
    return true;
  }

  const absl::Status& store_failure() const { return store_failure_; }

 private:
  struct Start {
    const Segment* segment;
    // The parent's state. Null for a root.
    std::unique_ptr<World> world;
  };

  template <typename T>
  absl::StatusOr<T> FromStore(absl::StatusOr<T> read) {
    store_failure_.Update(read.status());
    return read;
  }

  absl::StatusOr<bool> Follow(const Segment& segment,
                              std::unique_ptr<World> world) {
    ASSIGN_OR_RETURN(const RevisionPtr revision,
                     FromStore(RevisionOf(segment.basis, document_)));
    ReadLog reads;
    if (world == nullptr) {
      ASSIGN_OR_RETURN(world, game_.Init(revision, {.reads = &reads}));
    } else {
      RETURN_IF_ERROR(world->Patch(revision));
    }
    for (const auto& [tick, child] : children_[segment.id]) {
      ASSIGN_OR_RETURN(const bool same, Reach(segment, tick, *world, reads));
      if (!same) return false;
      ASSIGN_OR_RETURN(std::unique_ptr<World> copy, world->Clone());
      waiting_.push_back({child, std::move(copy)});
    }
    ASSIGN_OR_RETURN(const bool same,
                     Reach(segment, segment.end, *world, reads));
    return same && std::ranges::all_of(reads, [&segment](const auto& read) {
             const auto logged = segment.basis.reads.find(read.first);
             return logged != segment.basis.reads.end() &&
                    logged->second.tick() <= read.second;
           });
  }

  absl::StatusOr<bool> Reach(const Segment& segment, Tick to, World& world,
                             ReadLog& reads) {
    constexpr Tick kTicksPerComparison = 100;
    do {
      const Tick from = world.tick();
      std::vector<uint64_t> hashes;
      ASSIGN_OR_RETURN(hashes.emplace_back(), world.Hash());
      RETURN_IF_ERROR(Advance(world, std::min(to, from + kTicksPerComparison),
                              segment.basis.inputs.all(),
                              {.reads = &reads, .hashes = &hashes}));
      ASSIGN_OR_RETURN(const auto stored, FromStore(segments_.Hashes(
                                              segment, from, world.tick())));
      if (hashes != stored) return false;
    } while (world.tick() < to);
    return true;
  }

  const Game& game_;
  Document& document_;
  const SegmentTable& segments_;
  // By parent, and then by start.
  std::map<uint64_t, std::multimap<Tick, const Segment*>> children_;
  std::vector<Start> waiting_;
  absl::Status store_failure_;
};

}  // namespace

absl::StatusOr<Proof> ProveSegments(const Game& game, Document& document,
                                    const SegmentTable& segments) {
  Reproduction reproduction(game, document, segments);
  const absl::StatusOr<bool> same = reproduction.Run();
  // Damage would only come again, and dropping the states mends it.
  if (absl::IsResourceExhausted(reproduction.store_failure())) {
    return reproduction.store_failure();
  }
  return Proof{same.value_or(false), same.status()};
}

}  // namespace retake
