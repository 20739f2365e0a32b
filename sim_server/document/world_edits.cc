#include "sim_server/document/world_edits.h"

#include <string>
#include <vector>

#include "common/status.h"
#include "sim_server/game/hierarchy.h"
#include "sim_server/game/static_checks.h"

namespace retake {
namespace {

std::string ObjectPath(bool decoration, std::string_view uuid) {
  return fmt::format("{}.{}", decoration ? "nonentities" : "entities", uuid);
}

std::string PathOf(const AuthoredObject& object, const DraftObjects& objects) {
  return ObjectPath(objects.Find(false, object.id) == nullptr, object.uuid);
}

absl::StatusOr<const AuthoredObject*> FindObject(const DraftObjects& objects,
                                                 EntityId id) {
  if (const AuthoredObject* object = objects.Find(id)) return object;
  return NotFound(
      "the scenario has no object {}; it has been removed, or appeared during "
      "a test and so needs scope now (--now)",
      Hex(id));
}

absl::StatusOr<std::vector<const AuthoredObject*>> AncestorsAmong(
    const DraftObjects& objects, const AuthoredObject& object) {
  return AncestorsOf(object,
                     [&objects](EntityId id) { return objects.Find(id); });
}

// Unsound ancestors are left for validation to refuse.
Transform PlaceAmong(const DraftObjects& objects,
                     const AuthoredObject& object) {
  const auto ancestors = AncestorsAmong(objects, object);
  return ancestors.ok() ? WorldTransformOf(object, *ancestors)
                        : TransformOf(object.entity);
}

absl::Status AddObject(const v1::WorldEdit::Add& add, Draft& draft) {
  if (draft.objects().Find(EntityIdOf(add.uuid())) != nullptr) {
    return BadInput("an object with the UUID {} exists already", add.uuid());
  }
  v1::Entity entity = add.entity();
  if (!entity.parent().empty()) {
    ASSIGN_OR_RETURN(const EntityId id,
                     draft.objects().Resolve(entity.parent()));
    const AuthoredObject& parent = *draft.objects().Find(id);
    entity.set_parent(parent.uuid);
    SetTransform(
        ToLocal(PlaceAmong(draft.objects(), parent), TransformOf(entity)),
        entity);
  }
  ASSIGN_OR_RETURN(const v1::Template* kind,
                   FindTemplate(draft.statics(), entity.template_()));
  return draft.Set(ObjectPath(kind->kind() == v1::KIND_DECORATION, add.uuid()),
                   ToJson(entity));
}

absl::Status RemoveFamily(EntityId head, Draft& draft) {
  for (const EntityId id : draft.objects().Family(head)) {
    ASSIGN_OR_RETURN(const AuthoredObject* object,
                     FindObject(draft.objects(), id));
    RETURN_IF_ERROR(draft.Set(PathOf(*object, draft.objects()), "null"));
  }
  return absl::OkStatus();
}

// Sets property by property, so that it conflicts with as little as it can.
absl::Status UpdateObject(const v1::WorldEdit::Update& update, Draft& draft) {
  const DraftObjects& objects = draft.objects();
  ASSIGN_OR_RETURN(const AuthoredObject* object,
                   FindObject(objects, update.id()));
  const AuthoredObject* parent = nullptr;
  if (update.parent() != 0) {
    ASSIGN_OR_RETURN(parent, FindObject(objects, update.parent()));
  } else if (!update.has_parent() && object->is_child()) {
    ASSIGN_OR_RETURN(const auto ancestors, AncestorsAmong(objects, *object));
    parent = ancestors.front();
  }
  Transform wanted = PlaceAmong(objects, *object);
  if (update.has_to())
    wanted = {update.to().x(), update.to().z(), wanted.angle};
  if (update.has_angle()) wanted.angle = update.angle();
  if (parent != nullptr) wanted = ToLocal(PlaceAmong(objects, *parent), wanted);

  // The first Set frees `object`, which may be its own `parent`.
  const std::string path = PathOf(*object, objects);
  const std::string parent_json =
      parent != nullptr ? '"' + parent->uuid + '"' : "null";
  const auto old_properties = object->entity.properties();
  absl::Status status;
  const auto set = [&](bool given, std::string_view field, const auto& value) {
    if (!given) return;
    status.Update(
        draft.Set(fmt::format("{}.{}", path, field), fmt::to_string(value)));
  };
  const bool moved = update.has_to() || update.has_parent();
  set(moved, "x", wanted.x);
  set(moved, "z", wanted.z);
  set(update.has_angle() || update.has_parent(), "angle", wanted.angle);
  set(update.has_parent(), "parent", parent_json);
  set(update.has_player(), "player", update.player());
  set(update.has_health(), "health", update.health());
  for (const auto& [name, value] : update.properties()) {
    set(value.kind_case() != v1::Value::KIND_NOT_SET ||
            old_properties.contains(name),
        "properties." + name, ToJson(value));
  }
  return status;
}

}  // namespace

absl::Status EditWorld(const v1::WorldEdit& edit, Draft& draft) {
  if (edit.has_brush()) return draft.Brush(edit.brush());
  if (edit.has_remove()) return RemoveFamily(edit.remove().id(), draft);
  return edit.has_add() ? AddObject(edit.add(), draft)
                        : UpdateObject(edit.update(), draft);
}

}  // namespace retake
