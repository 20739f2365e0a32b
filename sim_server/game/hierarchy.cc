#include "sim_server/game/hierarchy.h"

#include <algorithm>
#include <optional>

#include "common/limits.h"
#include "common/status.h"
#include "common/text.h"

namespace retake {

Transform TransformOf(const v1::Entity& entity) {
  return {entity.x(), entity.z(), entity.angle()};
}

void SetTransform(const Transform& transform, v1::Entity& entity) {
  entity.set_x(transform.x);
  entity.set_z(transform.z);
  entity.set_angle(transform.angle);
}

EntityId ParentOf(const AuthoredObject& object) {
  const std::string& parent = object.authored().parent();
  return EntityIdOf(ParseUuid(parent).value_or(parent));
}

absl::StatusOr<std::vector<const AuthoredObject*>> AncestorsOf(
    const AuthoredObject& object, const Revision::Parts& parts) {
  return AncestorsOf(object, [&parts](EntityId id) { return parts.Find(id); });
}

absl::StatusOr<std::vector<const AuthoredObject*>> AncestorsOf(
    const AuthoredObject& object,
    absl::FunctionRef<const AuthoredObject*(EntityId)> find) {
  std::vector<const AuthoredObject*> ancestors;
  for (const AuthoredObject* at = &object; at->is_child();) {
    const std::string& parent = at->authored().parent();
    at = find(ParentOf(*at));
    if (at == nullptr) {
      return BadInput(
          "no object has the UUID {}; to remove a parent with its children, "
          "use `retake entity remove`",
          Quoted(parent));
    }
    if (std::ranges::count(ancestors, at) > 0) {
      return BadInput(
          "this makes a cycle: {} would be its own ancestor",
          Quoted(at->entity.name().empty() ? at->uuid : at->entity.name()));
    }
    if (ancestors.size() == kMaxNesting) {
      return BadInput("nested deeper than the limit of {}", kMaxNesting);
    }
    ancestors.push_back(at);
  }
  return ancestors;
}

Transform WorldTransformOf(
    const AuthoredObject& object,
    const std::vector<const AuthoredObject*>& ancestors) {
  if (ancestors.empty()) return TransformOf(object.authored());
  Transform world = TransformOf(ancestors.back()->authored());
  for (auto at = ancestors.rbegin() + 1; at != ancestors.rend(); ++at) {
    world = ToWorld(world, TransformOf((*at)->authored()));
  }
  return ToWorld(world, TransformOf(object.authored()));
}

std::optional<Transform> Placements::Of(const AuthoredObject& object) {
  // Until it is placed, an object counts as unsound, which ends a cycle.
  std::vector<const AuthoredObject*> line;
  const AuthoredObject* at = &object;
  while (at != nullptr && at->is_child() && known_.try_emplace(at).second) {
    line.push_back(at);
    at = parts_.Find(ParentOf(*at));
  }
  if (at == nullptr) return std::nullopt;
  const std::optional<Placement> top =
      at->is_child() ? known_[at] : Placement{TransformOf(at->entity), 0};
  if (!top) return std::nullopt;
  Placement placement = *top;
  for (; !line.empty(); line.pop_back()) {
    if (++placement.depth > kMaxNesting) return std::nullopt;
    placement.world =
        ToWorld(placement.world, TransformOf(line.back()->authored()));
    known_[line.back()] = placement;
  }
  return placement.world;
}

void PlaceChildren(Revision::Parts& parts) {
  const Revision::Parts before = parts;
  Placements placements(before);
  for (auto* table : {&parts.entities, &parts.nonentities}) {
    std::optional<ObjectTable> placed;
    for (const ObjectTable::Row& row : (*table)->rows()) {
      if (!row->is_child()) continue;
      const std::optional<Transform> world = placements.Of(*row);
      if (!world || *world == TransformOf(row->entity)) continue;
      if (!placed) placed = **table;
      placed->Put(
          std::make_shared<AuthoredObject>(row->uuid, row->authored(), world));
    }
    if (placed) *table = std::make_shared<ObjectTable>(*std::move(placed));
  }
}

}  // namespace retake
