#include "sim_server/document/world_edits.h"

#include <algorithm>

#include "common/status.h"
#include "sim_server/document/references.h"
#include "sim_server/game/hierarchy.h"
#include "sim_server/game/static_checks.h"

namespace retake {
namespace {

std::string ObjectPath(bool decoration, std::string_view uuid) {
  return fmt::format("{}.{}", decoration ? "nonentities" : "entities", uuid);
}

std::string PathOf(const AuthoredObject& object, const Revision& revision) {
  return ObjectPath(revision.entities().Find(object.id) == nullptr,
                    object.uuid);
}

absl::StatusOr<const AuthoredObject*> FindObject(const Revision& revision,
                                                 EntityId id) {
  if (const AuthoredObject* object = revision.parts().Find(id)) return object;
  return NotFound(
      "the scenario has no object {}; it has been removed, or appeared during "
      "a test and so needs scope now (--now)",
      Hex(id));
}

absl::Status AddObject(const v1::WorldEdit::Add& add, const Revision& revision,
                       Draft& draft) {
  if (revision.parts().Find(EntityIdOf(add.uuid())) != nullptr) {
    return BadInput("an object with the UUID {} exists already", add.uuid());
  }
  v1::Entity entity = add.entity();
  if (!entity.parent().empty()) {
    ASSIGN_OR_RETURN(const EntityId id, Resolve(entity.parent(), revision, {}));
    const AuthoredObject& parent = *revision.parts().Find(id);
    entity.set_parent(parent.uuid);
    SetTransform(ToLocal(TransformOf(parent.entity), TransformOf(entity)),
                 entity);
  }
  ASSIGN_OR_RETURN(
      const v1::Template* kind,
      FindTemplate(revision.unlogged_statics(), entity.template_()));
  return draft.Set(ObjectPath(kind->kind() == v1::KIND_DECORATION, add.uuid()),
                   ToJson(entity));
}

absl::Status RemoveWithDescendants(EntityId id, const Revision& revision,
                                   Draft& draft) {
  ASSIGN_OR_RETURN(const AuthoredObject* object, FindObject(revision, id));
  for (const ObjectTable* table :
       {&revision.entities(), &revision.nonentities()}) {
    for (const ObjectTable::Row& row : table->rows()) {
      if (!row->is_child()) continue;
      ASSIGN_OR_RETURN(const auto ancestors,
                       AncestorsOf(*row, revision.parts()));
      if (std::ranges::count(ancestors, object) == 0) continue;
      RETURN_IF_ERROR(draft.Set(PathOf(*row, revision), "null"));
    }
  }
  return draft.Set(PathOf(*object, revision), "null");
}

// Sets property by property, so that it conflicts with as little as it can.
absl::Status UpdateObject(const v1::WorldEdit::Update& update,
                          const Revision& revision, Draft& draft) {
  ASSIGN_OR_RETURN(const AuthoredObject* object,
                   FindObject(revision, update.id()));
  const AuthoredObject* parent = nullptr;
  if (update.parent() != 0) {
    ASSIGN_OR_RETURN(parent, FindObject(revision, update.parent()));
  } else if (!update.has_parent() && object->is_child()) {
    ASSIGN_OR_RETURN(const auto ancestors,
                     AncestorsOf(*object, revision.parts()));
    parent = ancestors.front();
  }
  Transform wanted = TransformOf(object->entity);
  if (update.has_to())
    wanted = {update.to().x(), update.to().z(), wanted.angle};
  if (update.has_angle()) wanted.angle = update.angle();
  if (parent != nullptr) wanted = ToLocal(TransformOf(parent->entity), wanted);

  absl::Status status;
  const auto set = [&](bool given, std::string_view field, const auto& value) {
    if (!given) return;
    status.Update(
        draft.Set(fmt::format("{}.{}", PathOf(*object, revision), field),
                  fmt::to_string(value)));
  };
  const bool moved = update.has_to() || update.has_parent();
  set(moved, "x", wanted.x);
  set(moved, "z", wanted.z);
  set(update.has_angle() || update.has_parent(), "angle", wanted.angle);
  set(update.has_parent(), "parent",
      parent != nullptr ? '"' + parent->uuid + '"' : "null");
  set(update.has_player(), "player", update.player());
  set(update.has_health(), "health", update.health());
  return status;
}

}  // namespace

absl::Status EditWorld(const v1::WorldEdit& edit, Draft& draft) {
  if (edit.has_brush()) return draft.Brush(edit.brush());
  const RevisionPtr revision = draft.Current();
  if (edit.has_add()) return AddObject(edit.add(), *revision, draft);
  if (edit.has_update()) return UpdateObject(edit.update(), *revision, draft);
  return RemoveWithDescendants(edit.remove().id(), *revision, draft);
}

}  // namespace retake
