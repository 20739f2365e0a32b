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

absl::StatusOr<std::vector<const AuthoredObject*>> AncestorsOf(
    const AuthoredObject& object, const Revision::Parts& parts) {
  std::vector<const AuthoredObject*> ancestors;
  for (const AuthoredObject* at = &object; at->is_child();) {
    const std::string& parent = at->authored().parent();
    at = parts.Find(EntityIdOf(ParseUuid(parent).value_or(parent)));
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

void PlaceChildren(Revision::Parts& parts) {
  for (auto* table : {&parts.entities, &parts.nonentities}) {
    std::optional<ObjectTable> placed;
    for (const ObjectTable::Row& row : (*table)->rows()) {
      if (!row->is_child()) continue;
      auto line = AncestorsOf(*row, parts);
      if (!line.ok()) continue;
      line->insert(line->begin(), row.get());
      Transform world = TransformOf(line->back()->authored());
      for (line->pop_back(); !line->empty(); line->pop_back()) {
        world = ToWorld(world, TransformOf(line->back()->authored()));
      }
      if (world == TransformOf(row->entity)) continue;
      if (!placed) placed = **table;
      placed->Put(
          std::make_shared<AuthoredObject>(row->uuid, row->authored(), world));
    }
    if (placed) *table = std::make_shared<ObjectTable>(*std::move(placed));
  }
}

}  // namespace retake
