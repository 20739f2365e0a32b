#include "sim_server/session/resolving.h"

#include <algorithm>
#include <optional>
#include <vector>

#include "absl/strings/numbers.h"
#include "common/text.h"
#include "sim_server/document/draft_objects.h"
#include "sim_server/game/advance.h"
#include "sim_server/game/references.h"
#include "sim_server/session/modes.h"
#include "sim_server/session/pictures.h"

namespace retake {
namespace {

AddedNames NamesAddedNow(const Workspace& space) {
  if (!IsTest(space.mode())) return {};
  return NamesAddedBy(
      InputsBetween(space.take().inputs.all(), 0, space.playhead() + 1));
}

// `reference` is "@X,Z".
absl::StatusOr<EntityId> PickAt(Workspace& space,
                                const std::string& reference) {
  const size_t comma = reference.find(',');
  double x = 0;
  double z = 0;
  if (comma == std::string::npos ||
      !absl::SimpleAtod(reference.substr(1, comma - 1), &x) ||
      !absl::SimpleAtod(reference.substr(comma + 1), &z)) {
    return BadInput("{} is not a place; write it as @X,Z, in metres",
                    Quoted(reference));
  }
  ASSIGN_OR_RETURN(const auto picks, PicksOf(space));
  if (const std::optional<EntityId> id = picks->At(x, z)) return *id;
  return NotFound("nothing stands at {},{}", x, z);
}

}  // namespace

absl::StatusOr<v1::ResolveResponse> ResolveAll(
    Workspace& space, const v1::ResolveRequest& request) {
  ASSIGN_OR_RETURN(const ScenePtr scene, SceneFor(space, space.caller));
  std::vector<EntityId> live;
  std::ranges::merge(scene->entities().id(), scene->nonentities().id(),
                     std::back_inserter(live));
  v1::ResolveResponse response;
  DraftObjects authored(space.document.head()->parts());
  // Made when a reference first needs them.
  std::optional<AddedNames> added;
  std::optional<DraftObjects> seen;
  for (const std::string& reference : request.references()) {
    absl::StatusOr<EntityId> id = authored.Resolve(reference, live);
    if (absl::IsNotFound(id.status())) {
      if (!added) added = NamesAddedNow(space);
      if (const auto named = added->find(reference); named != added->end()) {
        id = named->second;
      } else if (reference.starts_with('@')) {
        id = PickAt(space, reference);
      } else if (const uint64_t base = request.base_revision();
                 base >= space.document.oldest() &&
                 base < space.document.number()) {
        if (!seen) {
          ASSIGN_OR_RETURN(const RevisionPtr old, space.document.At(base));
          seen.emplace(old->parts());
        }
        id = seen->Resolve(reference);
      }
    }
    RETURN_IF_ERROR(id.status());
    response.add_ids(*id);
  }
  return response;
}

}  // namespace retake
