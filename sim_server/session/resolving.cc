#include "sim_server/session/resolving.h"

#include <algorithm>
#include <optional>
#include <vector>

#include "absl/strings/numbers.h"
#include "common/text.h"
#include "sim_server/document/draft_objects.h"
#include "sim_server/game/references.h"
#include "sim_server/session/modes.h"
#include "sim_server/session/pictures.h"

namespace retake {
namespace {

// The object that was last given this name by an intervention on screen.
std::optional<EntityId> AddedNowAs(const Workspace& space,
                                   std::string_view name) {
  std::optional<EntityId> found;
  if (!IsTest(space.mode()) || name.empty()) return found;
  for (const v1::Input& input : space.take().inputs.all()) {
    const v1::WorldEdit::Add& add = input.intervention().add();
    if (input.tick() <= space.playhead() && add.entity().name() == name) {
      found = EntityIdOf(add.uuid());
    }
  }
  return found;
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

absl::StatusOr<v1::GetResponse> GetValue(Workspace& space,
                                         const v1::GetRequest& request) {
  v1::GetResponse response;
  ASSIGN_OR_RETURN(
      *response.mutable_json(),
      Draft(space.document.head())
          .Get(request.path(), {.pretty = true, .defaults = true}));
  return response;
}

absl::StatusOr<v1::ResolveResponse> ResolveAll(
    Workspace& space, const v1::ResolveRequest& request) {
  ASSIGN_OR_RETURN(const ScenePtr scene, SceneFor(space, space.caller));
  std::vector<EntityId> live;
  std::ranges::merge(scene->entities().id(), scene->nonentities().id(),
                     std::back_inserter(live));
  v1::ResolveResponse response;
  DraftObjects authored(space.document.head()->parts());
  for (const std::string& reference : request.references()) {
    const AuthoredObject* meant = authored.Meant(reference);
    absl::StatusOr<EntityId> id =
        meant != nullptr ? meant->id
                         : Resolve(reference, *space.document.head(), live);
    if (absl::IsNotFound(id.status())) {
      if (const auto added = AddedNowAs(space, reference)) {
        id = *added;
      } else if (reference.starts_with('@')) {
        id = PickAt(space, reference);
      } else if (const uint64_t base = request.base_revision();
                 base >= space.document.oldest() &&
                 base < space.document.number()) {
        ASSIGN_OR_RETURN(const RevisionPtr seen, space.document.At(base));
        id = Resolve(reference, *seen, {});
      }
    }
    RETURN_IF_ERROR(id.status());
    response.add_ids(*id);
  }
  return response;
}

}  // namespace retake
