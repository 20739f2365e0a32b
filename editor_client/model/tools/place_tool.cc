#include "editor_client/model/tools/place_tool.h"

#include "editor_client/model/tools/object_edits.h"
#include "editor_client/model/tools/places.h"

namespace retake::tools {

bool Placement::Begin(const std::string& template_name,
                      const Pointer& pointer) {
  pressed_ = pointer;
  object_ = Under(template_name, pointer);
  return object_.has_value();
}

void Placement::Aim(const Pointer& pointer) {
  constexpr float kDeadPixels = 12;
  if (!object_ || glm::distance(pressed_.pixel, pointer.pixel) < kDeadPixels) {
    return;
  }
  const glm::vec2 towards = NearestPlaceUnder(editor_, pointer.pixel);
  degrees_ = SnappedDegrees(editor_, Bearing(towards - object_->at), pointer);
  object_->degrees = degrees_;
}

Marks Placement::Draw(const std::string& template_name,
                      const std::optional<Pointer>& pointer) const {
  const std::optional<Object> shown =
      object_ ? object_ : Under(template_name, pointer);
  if (!shown) return {};
  const glm::vec3 foot = OnGround(editor_, shown->at);
  const float length = ReachOf(TemplateOf(editor_, template_name)) +
                       24 * editor_.camera.MetresPerPixel(foot);
  const glm::vec2 tip = shown->at + Turned({0, length}, degrees_);
  return {.lines = {{.points = {foot, OnGround(editor_, tip)},
                     .colour = object_ ? kActiveMark : kPlainMark,
                     .arrow = true}},
          .ghosts = {{template_name, shown->player, shown->at, degrees_}}};
}

std::optional<Object> Placement::Under(
    const std::string& template_name,
    const std::optional<Pointer>& pointer) const {
  const std::optional<glm::vec2> place = PlaceUnder(editor_, pointer);
  if (!pointer || !place ||
      !editor_.outline.settings().templates().contains(template_name)) {
    return std::nullopt;
  }
  return NewObject(editor_, template_name, owner_.get(),
                   Snapped(editor_, *place, *pointer), degrees_);
}

void PlaceTool::Press(const Pointer& pointer) {
  const std::string& name = options_.template_name.get();
  if (!placement_.Begin(name, pointer)) return;
  uuid_ = RandomUuid();
  edit_.emplace(editor_, LabelFor(editor_, "place", {{.template_name = name}}),
                model::ScopeInForce(editor_));
  Drag(pointer);
}

void PlaceTool::Drag(const Pointer& pointer) {
  placement_.Aim(pointer);
  const std::optional<Object>& object = placement_.object();
  if (edit_ && object) edit_->Replace({AddEdit(*object, uuid_)});
}

void PlaceTool::Release(const Pointer& /*pointer*/) {
  if (edit_) {
    const std::vector placed = {EntityIdOf(uuid_)};
    edit_->Commit([&editor = editor_, placed](const auto& result) {
      if (result.ok()) return;
      if (editor.selection.ids() == placed) editor.selection.Clear();
      editor.remote.failed.Emit(result.status());
    });
    editor_.selection.Set(placed);
  }
  Cancel();
}

void PlaceTool::Cancel() {
  edit_.reset();
  placement_.End();
}

Marks PlaceTool::Draw(const std::optional<Pointer>& pointer) {
  Marks marks = placement_.Draw(options_.template_name.get(), pointer);
  // The scene shows it by now.
  if (edit_) marks.ghosts.clear();
  return marks;
}

std::string PlaceTool::Hint() const {
  const std::string& name = options_.template_name.get();
  if (name.empty()) return "Choose what to place in the palette.";
  return fmt::format("{}: click to place, and drag to set the facing.",
                     TitleOf(editor_, name));
}

}  // namespace retake::tools
