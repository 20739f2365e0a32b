#include "editor_client/model/tools/selection_drag.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "editor_client/model/tools/ghosts.h"
#include "editor_client/model/tools/object_edits.h"
#include "editor_client/model/tools/places.h"

namespace retake::tools {
namespace {

// A unit that has left its start is only here now. Its ghost stands for it in
// the scenario.
v1::Scope ScopeOfDrag(const Editor& editor, const Objects& objects) {
  const auto strayed = [&editor](const Object& object) {
    return HasStrayed(editor, object);
  };
  return editor.session.testing() && std::ranges::any_of(objects, strayed)
             ? v1::SCOPE_NOW
             : ScopeOfSelection(editor);
}

}  // namespace

SelectionDrag::SelectionDrag(Editor& editor, Objects objects, Handle handle,
                             glm::vec2 anchor, const Pointer& pressed)
    : editor_(editor),
      objects_(std::move(objects)),
      handle_(handle),
      scope_(ScopeOfDrag(editor, objects_)),
      leaders_(objects_),
      bounds_(BoundsOf(objects_)),
      pivot_(bounds_.centre()),
      anchor_(anchor),
      grip_(NearestPlaceUnder(editor, pressed.pixel)),
      edit_(
          editor,
          LabelFor(editor, handle == Handle::kRing ? "turn" : "move", objects_),
          scope_) {
  if (scope_ == v1::SCOPE_NOW) return;
  leaders_ = Topmost(editor, objects_);
  Objects all = OtherDescendants(editor, objects_);
  all.insert(all.end(), objects_.begin(), objects_.end());
  bounds_ = BoundsOf(all);
}

void SelectionDrag::To(const Pointer& pointer) {
  const glm::vec2 place = NearestPlaceUnder(editor_, pointer.pixel);
  if (handle_ == Handle::kRing) {
    turn_ = SnappedDegrees(
        editor_,
        std::remainder(Bearing(place - pivot_) - Bearing(grip_ - pivot_),
                       360.0F),
        pointer);
  } else {
    move_ = Snapped(editor_, anchor_ + place - grip_, pointer) - anchor_;
    if (handle_ == Handle::kEastArrow) move_.y = 0;
    if (handle_ == Handle::kNorthArrow) move_.x = 0;
    move_ = KeptOnMap(editor_, bounds_, move_);
  }
  model::Edits edits;
  for (const Object& leader : leaders_) {
    const Object moved = Moved(leader);
    auto& update = *edits.emplace_back().mutable_world()->mutable_update();
    update.set_id(moved.id);
    if (handle_ == Handle::kRing) update.set_angle(TidyDegrees(moved.degrees));
    if (handle_ != Handle::kRing || objects_.size() > 1) {
      *update.mutable_to() = ToPlace(moved.at);
    }
  }
  edit_.Replace(std::move(edits));
}

Objects SelectionDrag::Moved() const {
  Objects moved;
  for (const Object& object : objects_) moved.push_back(Moved(object));
  return moved;
}

void SelectionDrag::Draw(Marks& marks) const {
  Gizmo(editor_, pivot_ + move_).Draw(handle_, marks);
  std::string text = handle_ == Handle::kRing
                         ? fmt::format("{:+.0f}°", turn_)
                         : fmt::format("{:.1f} m", glm::length(move_));
  if (editor_.session.testing()) {
    text += scope_ == v1::SCOPE_NOW ? ", now" : ", in the scenario";
  }
  marks.labels.push_back(
      {OnGround(editor_, pivot_ + move_), std::move(text), kActiveMark});
}

Object SelectionDrag::Moved(Object object) const {
  object.at =
      Clamped(editor_, pivot_ + Turned(object.at - pivot_, turn_) + move_);
  object.degrees += turn_;
  return object;
}

}  // namespace retake::tools
