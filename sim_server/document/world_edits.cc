#include "sim_server/document/world_edits.h"

#include <algorithm>

#include "common/scene_lookup.h"
#include "common/status.h"
#include "sim_server/game/hierarchy.h"
#include "sim_server/game/references.h"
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

absl::Status RemoveObjects(const std::vector<EntityId>& family,
                           const Revision& revision, Draft& draft) {
  for (const EntityId id : family) {
    ASSIGN_OR_RETURN(const AuthoredObject* object, FindObject(revision, id));
    RETURN_IF_ERROR(draft.Set(PathOf(*object, revision), "null"));
  }
  return absl::OkStatus();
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
  for (const auto& [name, value] : update.properties()) {
    set(value.kind_case() != v1::Value::KIND_NOT_SET ||
            object->entity.properties().contains(name),
        "properties." + name, ToJson(value));
  }
  return status;
}

}  // namespace

absl::Status WorldEditor::Apply(const v1::WorldEdit& edit) {
  if (edit.has_brush()) return draft_.Brush(edit.brush());
  const bool reparents =
      edit.update().has_parent() || !edit.add().entity().parent().empty();
  const auto stale = [this](EntityId id) { return touched_.contains(id); };
  if (seen_ == nullptr || reparents ||
      std::ranges::any_of(Involved(edit), stale)) {
    Look();
  }
  const RevisionPtr revision = seen_;
  if (reparents) Forget();
  if (edit.has_remove()) {
    const std::vector<EntityId> family = Family(edit.remove().id());
    touched_.insert(family.begin(), family.end());
    return RemoveObjects(family, *revision, draft_);
  }
  touched_.insert(SubjectOf(edit));
  return edit.has_add() ? AddObject(edit.add(), *revision, draft_)
                        : UpdateObject(edit.update(), *revision, draft_);
}

void WorldEditor::Look() {
  seen_ = draft_.Current();
  touched_.clear();
  children_.reset();
}

std::vector<EntityId> WorldEditor::Involved(const v1::WorldEdit& edit) {
  if (edit.has_remove()) return Family(edit.remove().id());
  std::vector<EntityId> line = {SubjectOf(edit)};
  if (const AuthoredObject* object = seen_->parts().Find(line.front())) {
    for (const AuthoredObject* ancestor :
         AncestorsOf(*object, seen_->parts())
             .value_or(std::vector<const AuthoredObject*>())) {
      line.push_back(ancestor->id);
    }
  }
  return line;
}

std::vector<EntityId> WorldEditor::Family(EntityId id) {
  if (!children_) {
    auto& children = children_.emplace();
    for (const ObjectTable* table :
         {&seen_->entities(), &seen_->nonentities()}) {
      for (const ObjectTable::Row& row : table->rows()) {
        // One in a cycle is left for validation to refuse.
        const auto ancestors = AncestorsOf(*row, seen_->parts());
        if (!ancestors.ok() || ancestors->empty()) continue;
        children[ancestors->front()->id].push_back(row->id);
      }
    }
  }
  std::vector<EntityId> family = {id};
  for (size_t next = 0; next < family.size(); ++next) {
    const auto found = children_->find(family[next]);
    if (found == children_->end()) continue;
    family.insert(family.end(), found->second.begin(), found->second.end());
  }
  return family;
}

}  // namespace retake
