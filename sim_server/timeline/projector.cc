#include "sim_server/timeline/projector.h"

#include "common/hash.h"
#include "sim_server/game/advance.h"

namespace retake {

absl::StatusOr<Shown> Projector::Show(const Segment& segment, Tick tick,
                                      std::span<const v1::Input> inputs) {
  const RevisionPtr& today = document_.head();
  const World* world = nullptr;
  if (segment.revision_digest == today->digest() &&
      !IntervenesAt(inputs, tick)) {
    ASSIGN_OR_RETURN(world, StateAt(segment, tick));
  } else {
    const uint64_t source = SourceOf(segment, tick, inputs);
    if (patched_ == nullptr || patched_source_ != source) {
      ASSIGN_OR_RETURN(patched_, Project(segment, tick, inputs, today));
      patched_source_ = source;
    }
    world = patched_.get();
  }
  ASSIGN_OR_RETURN(const uint64_t hash, world->Hash());
  return Shown{world, hash};
}

absl::StatusOr<std::unique_ptr<World>> Projector::Project(
    const Segment& segment, Tick tick, std::span<const v1::Input> inputs,
    const RevisionPtr& revision) {
  ASSIGN_OR_RETURN(const World* own, StateAt(segment, tick));
  // Patches do not compose, so the segment's own state stays as it is.
  ASSIGN_OR_RETURN(std::unique_ptr<World> world, own->Clone());
  RETURN_IF_ERROR(world->Patch(revision));
  RETURN_IF_ERROR(ApplyInterventions(*world, inputs));
  return world;
}

// An input's id is never given to another, and a segment only ever grows.
uint64_t Projector::SourceOf(const Segment& segment, Tick tick,
                             std::span<const v1::Input> inputs) const {
  uint64_t source =
      HashCombine(HashCombine(segment.id, tick), document_.head()->digest());
  for (const v1::Input& input : InputsBetween(inputs, tick, tick + 1)) {
    if (input.has_intervention()) source = HashCombine(source, input.id());
  }
  return source;
}

void Projector::Release() {
  simulator_.Release();
  trail_.Release();
  patched_.reset();
}

absl::StatusOr<const World*> Projector::StateAt(const Segment& segment,
                                                Tick tick) {
  if (const World* ready = trail_.Visit(segment, tick)) return ready;
  return simulator_.StateAt(segment, tick);
}

}  // namespace retake
