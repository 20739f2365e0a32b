#include "editor_client/model/tools/selecting.h"

#include <utility>

#include "editor_client/model/tools/picking.h"

namespace retake::tools {

void SelectObjects(Editor& editor, const Objects& objects,
                   const Pointer& pointer, bool ghosts) {
  if (pointer.shift && objects.empty()) return;
  std::vector<EntityId> ids = IdsOf(objects);
  if (pointer.shift && ghosts == editor.selection.ghosts()) {
    const std::vector<EntityId>& old = editor.selection.ids();
    ids.insert(ids.end(), old.begin(), old.end());
  }
  editor.selection.Set(std::move(ids), ghosts);
}

void SelectByClick(Editor& editor, const std::optional<Object>& object,
                   const Pointer& pointer, bool ghost) {
  if (!object) return SelectObjects(editor, {}, pointer);
  if (pointer.twice && !ghost) {
    Objects alike = InBox(editor, {0, 0}, editor.camera.viewport());
    std::erase_if(alike, [&object](const Object& other) {
      return other.template_name != object->template_name ||
             other.player != object->player;
    });
    alike.push_back(*object);
    return SelectObjects(editor, alike, pointer);
  }
  if (pointer.shift && ghost == editor.selection.ghosts() &&
      editor.selection.Contains(object->id)) {
    std::vector<EntityId> ids = editor.selection.ids();
    std::erase(ids, object->id);
    return editor.selection.Set(std::move(ids), ghost);
  }
  SelectObjects(editor, {*object}, pointer, ghost);
}

void SelectAll(Editor& editor) {
  editor.selection.Set(IdsOf(
      ObjectsWithin(editor, {0, 0}, glm::vec2(editor.session.MapSize()))));
}

}  // namespace retake::tools
