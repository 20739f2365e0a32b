#include "sim_server/timeline/projector.h"

#include <algorithm>

#include "sim_server/game/advance.h"

namespace retake {

absl::StatusOr<Shown> Projector::Show(const Segment& segment, Tick tick,
                                      std::span<const v1::Input> inputs) {
  ASSIGN_OR_RETURN(const World* world, simulator_.StateAt(segment, tick));
  const RevisionPtr& today = document_.head();
  if (segment.revision_digest != today->digest() ||
      std::ranges::any_of(InputsBetween(inputs, tick, tick + 1),
                          &v1::Input::has_intervention)) {
    // Patches do not compose, so the segment's own state stays as it is.
    ASSIGN_OR_RETURN(patched_, world->Clone());
    RETURN_IF_ERROR(patched_->Patch(today));
    RETURN_IF_ERROR(ApplyInterventions(*patched_, inputs));
    world = patched_.get();
  }
  ASSIGN_OR_RETURN(const uint64_t hash, world->Hash());
  return Shown{world, hash};
}

void Projector::Release() {
  simulator_.Release();
  patched_.reset();
}

}  // namespace retake
