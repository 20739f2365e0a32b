#include "editor_client/model/tools/clipboard.h"

#include <map>
#include <set>
#include <utility>

#include "common/json/reader.h"
#include "common/json/writer.h"
#include "common/text.h"
#include "editor_client/model/tools/object_edits.h"
#include "editor_client/model/tools/places.h"

namespace retake::tools {
namespace {

v1::Scenario ClipOfSelection(const Editor& editor) {
  Objects objects = Selected(editor);
  for (const Object& child : OtherDescendants(editor, objects)) {
    const auto shown =
        editor.selection.ghosts() ? child : InWorld(editor, child.id);
    if (shown) objects.push_back(*shown);
  }
  v1::Scenario clip;
  for (const Object& object : objects) {
    const v1::OutlineObject* authored = editor.outline.Find(object.id);
    v1::Entity& entity =
        (*clip.mutable_entities())[authored != nullptr ? authored->uuid()
                                                       : RandomUuid()];
    if (authored != nullptr) entity = authored->entity();
    Describe(object, entity);
  }
  return clip;
}

Objects ObjectsOf(const v1::Scenario& clip) {
  Objects objects;
  for (const auto& [uuid, entity] : clip.entities()) {
    objects.push_back(
        {.template_name = entity.template_(), .at = {entity.x(), entity.z()}});
  }
  return objects;
}

// The clip's keys, each after its parent's. Those in a cycle are left out.
std::vector<std::string> ParentsFirst(const v1::Scenario& clip) {
  std::vector<std::string> order;
  std::multimap<std::string, std::string> children;
  for (const auto& [uuid, entity] : clip.entities()) {
    if (clip.entities().contains(entity.parent())) {
      children.emplace(entity.parent(), uuid);
    } else {
      order.push_back(uuid);
    }
  }
  for (size_t i = 0; i < order.size(); ++i) {
    const auto [first, last] = children.equal_range(order[i]);
    for (auto at = first; at != last; ++at) order.push_back(at->second);
  }
  return order;
}

void AddCopies(Editor& editor, std::string_view verb, const v1::Scenario& clip,
               glm::vec2 move, v1::Scope scope) {
  editor.interrupted.Emit();
  const std::vector<std::string> order = ParentsFirst(clip);
  if (order.size() != clip.entities().size()) {
    return editor.remote.failed.Emit(
        BadInput("an object on the clipboard is its own ancestor"));
  }
  const Objects objects = ObjectsOf(clip);
  move = KeptOnMap(editor, BoundsOf(objects), move);
  // A name finds one object, so a copy keeps it only if it is free.
  std::set<std::string_view> names;
  for (const auto& [id, authored] : editor.outline.objects()) {
    names.insert(authored.entity().name());
  }
  std::map<std::string, std::string> uuids;
  model::Edits edits;
  for (const std::string& old : order) {
    auto& add = *edits.emplace_back().mutable_world()->mutable_add();
    add.set_uuid(uuids[old] = RandomUuid());
    v1::Entity& entity = *add.mutable_entity() = clip.entities().at(old);
    const glm::vec2 at =
        Clamped(editor, glm::vec2(entity.x(), entity.z()) + move);
    entity.set_x(TidyMetres(at.x));
    entity.set_z(TidyMetres(at.y));
    entity.set_parent(scope == v1::SCOPE_NOW ? "" : uuids[entity.parent()]);
    if (names.contains(entity.name())) entity.clear_name();
  }
  model::Transact(
      editor, LabelFor(editor, verb, objects), std::move(edits), scope,
      [&editor](const absl::StatusOr<v1::TransactionResult>& result) {
        if (!result.ok()) return editor.remote.failed.Emit(result.status());
        editor.selection.Set({result->added().begin(), result->added().end()});
      });
}

absl::StatusOr<v1::Scenario> ReadClip(std::string_view text) {
  v1::Scenario clip;
  ASSIGN_OR_RETURN(const std::string json, DecodeText(text));
  RETURN_IF_ERROR(FromJson(json, clip));
  clip.mutable_entities()->insert(clip.nonentities().begin(),
                                  clip.nonentities().end());
  if (clip.entities().empty()) return BadInput("it lists no entities");
  return clip;
}

}  // namespace

std::string CopySelection(const Editor& editor) {
  return ToJson(ClipOfSelection(editor), {.pretty = true});
}

void Paste(Editor& editor, std::string_view text,
           const std::optional<Pointer>& pointer) {
  const absl::StatusOr<v1::Scenario> clip = ReadClip(text);
  if (!clip.ok()) {
    return editor.remote.failed.Emit(
        At("the clipboard holds no objects", clip.status()));
  }
  const glm::vec2 to = NearestPlaceUnder(
      editor, pointer ? pointer->pixel : editor.camera.viewport() / 2.0F);
  const Bounds bounds = BoundsOf(ObjectsOf(*clip));
  const glm::vec2 corner =
      Snapped(editor, bounds.least + to - bounds.centre(), {});
  AddCopies(editor, "paste", *clip, corner - bounds.least,
            model::ScopeInForce(editor));
}

void DuplicateSelection(Editor& editor) {
  const v1::Scenario clip = ClipOfSelection(editor);
  if (clip.entities().empty()) return;
  const double spacing = editor.outline.settings().editor().grid_spacing();
  const double step = spacing > 0 && Snaps(editor, {}) ? spacing : 4;
  AddCopies(editor, "duplicate", clip, {step, -step}, ScopeOfSelection(editor));
}

}  // namespace retake::tools
