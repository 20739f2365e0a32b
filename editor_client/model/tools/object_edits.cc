#include "editor_client/model/tools/object_edits.h"

#include <algorithm>
#include <glm/common.hpp>
#include <map>
#include <unordered_set>
#include <utility>

#include "editor_client/model/tools/places.h"

namespace retake::tools {
namespace {

using IdSet = std::unordered_set<EntityId>;

IdSet SetOf(const Objects& objects) {
  const std::vector<EntityId> ids = IdsOf(objects);
  return {ids.begin(), ids.end()};
}

bool DescendsFrom(const Editor& editor, const v1::OutlineObject* object,
                  const IdSet& ancestors) {
  while (object != nullptr && !object->entity().parent().empty()) {
    const EntityId parent = EntityIdOf(object->entity().parent());
    if (ancestors.contains(parent)) return true;
    object = editor.outline.Find(parent);
  }
  return false;
}

}  // namespace

v1::Scope ScopeOfSelection(const Editor& editor) {
  if (editor.selection.ghosts() || !editor.session.testing()) {
    return v1::SCOPE_SCENARIO;
  }
  const auto spawned = [&editor](EntityId id) {
    return editor.outline.Find(id) == nullptr;
  };
  return std::ranges::any_of(editor.selection.ids(), spawned)
             ? v1::SCOPE_NOW
             : model::ScopeInForce(editor);
}

std::string LabelFor(const Editor& editor, std::string_view verb,
                     const Objects& objects) {
  constexpr size_t kLongestTitle = 100;
  if (objects.size() != 1) {
    return fmt::format("{} {} objects", verb, objects.size());
  }
  const std::string title = TitleOf(editor, objects.front().template_name);
  return fmt::format("{} {}", verb,
                     title.size() <= kLongestTitle ? title : "an object");
}

Objects OtherDescendants(const Editor& editor, const Objects& objects) {
  const IdSet ids = SetOf(objects);
  Objects descendants;
  for (const auto& [id, authored] : editor.outline.objects()) {
    if (DescendsFrom(editor, &authored, ids) && !ids.contains(id)) {
      descendants.push_back(AtStart(authored));
    }
  }
  return descendants;
}

Objects Topmost(const Editor& editor, Objects objects) {
  const IdSet ids = SetOf(objects);
  std::erase_if(objects, [&](const Object& object) {
    return DescendsFrom(editor, editor.outline.Find(object.id), ids);
  });
  return objects;
}

glm::vec2 KeptOnMap(const Editor& editor, const Bounds& bounds,
                    glm::vec2 move) {
  const glm::vec2 edge = Clamped(editor, glm::vec2(editor.session.MapSize()));
  return glm::max(glm::min(move, edge - bounds.most), -bounds.least);
}

Object NewObject(const Editor& editor, const std::string& template_name,
                 uint32_t owner, glm::vec2 at, float degrees) {
  const v1::Kind kind = TemplateOf(editor, template_name).kind();
  const bool owned = kind == v1::KIND_UNIT || kind == v1::KIND_BUILDING;
  return {0, template_name, owned ? owner : 0, at, degrees};
}

void Describe(const Object& object, v1::Entity& entity) {
  entity.set_template_(object.template_name);
  entity.set_player(object.player);
  entity.set_x(TidyMetres(object.at.x));
  entity.set_z(TidyMetres(object.at.y));
  entity.set_angle(TidyDegrees(object.degrees));
}

v1::Edit AddEdit(const Object& object, std::string uuid) {
  v1::Edit edit;
  v1::WorldEdit::Add& add = *edit.mutable_world()->mutable_add();
  add.set_uuid(std::move(uuid));
  Describe(object, *add.mutable_entity());
  return edit;
}

void DeleteSelection(Editor& editor, std::string_view verb) {
  editor.interrupted.Emit();
  const Objects objects = Selected(editor);
  if (objects.empty()) return;
  // What a test has spawned is in no scenario, but must not keep the rest
  // there.
  const bool authored_too = editor.selection.ghosts() ||
                            model::ScopeInForce(editor) == v1::SCOPE_SCENARIO;
  std::map<v1::Scope, Objects> by_scope;
  for (const Object& object : objects) {
    const bool spawned =
        editor.session.testing() && editor.outline.Find(object.id) == nullptr;
    by_scope[authored_too && !spawned ? v1::SCOPE_SCENARIO : v1::SCOPE_NOW]
        .push_back(object);
  }
  for (const auto& [scope, leaving] : by_scope) {
    model::Edits edits;
    for (const Object& object :
         scope == v1::SCOPE_NOW ? leaving : Topmost(editor, leaving)) {
      edits.emplace_back().mutable_world()->mutable_remove()->set_id(object.id);
    }
    model::Transact(editor, LabelFor(editor, verb, leaving), std::move(edits),
                    scope);
  }
}

}  // namespace retake::tools
