#include "editor_client/model/tools/select_tool.h"

#include <algorithm>
#include <utility>

#include "editor_client/model/tools/picking.h"
#include "editor_client/model/tools/selecting.h"

namespace retake::tools {

SelectTool::SelectTool(Editor& editor) : editor_(editor), ghosts_(editor) {
  const auto forget = [this](const auto&... /*news*/) { centre_.reset(); };
  editor.selection.changed.Subscribe(subscriptions_, forget);
  editor.outline.objects_changed.Subscribe(subscriptions_, forget);
  editor.session.changed.Subscribe(
      subscriptions_, [this](const model::Moment& before) {
        if (before.scene != editor_.session.moment().scene) centre_.reset();
      });
}

void SelectTool::Press(const Pointer& pointer) {
  pressed_ = pointer;
  const std::optional<Gizmo> gizmo = CurrentGizmo();
  handle_ =
      gizmo && !pointer.shift ? gizmo->HandleAt(pointer.pixel) : Handle::kBody;
  picked_ = Pick(editor_, pointer.pixel);
  const std::optional<Object> ghost =
      PickAmong(editor_, ghosts_.all(), pointer.pixel);
  // A ghost is picked as though it were solid.
  picked_ghost_ = ghost.has_value();
  if (ghost && picked_) {
    const auto nearer = PickAmong(editor_, {*picked_, *ghost}, pointer.pixel);
    picked_ghost_ = nearer && nearer->at != picked_->at;
  }
  if (picked_ghost_) picked_ = ghost;
}

void SelectTool::Drag(const Pointer& pointer) {
  if (!drag_ && !box_end_) {
    if (!IsDrag(pressed_, pointer)) return;
    BeginDrag();
  }
  if (!drag_) {
    box_end_ = pointer.pixel;
    return;
  }
  drag_->To(pointer);
  ghosts_.Freeze(editor_.selection.ghosts() ? drag_->Moved() : Objects());
}

void SelectTool::Release(const Pointer& pointer) {
  if (drag_) {
    drag_->Commit([this](const absl::StatusOr<v1::TransactionResult>& result) {
      if (!result.ok()) editor_.remote.failed.Emit(result.status());
      if (!drag_) ghosts_.Thaw(result.ok() ? result->status().revision() : 0);
    });
    return drag_.reset();
  }
  if (!std::exchange(box_end_, std::nullopt)) {
    return SelectByClick(editor_, picked_, pressed_, picked_ghost_);
  }
  // Grass and flowers lie everywhere, and do not outweigh ghosts.
  const Objects solid = InBox(editor_, pressed_.pixel, pointer.pixel);
  const Objects ghosts =
      InBox(editor_, ghosts_.all(), pressed_.pixel, pointer.pixel);
  const bool take_ghosts =
      !ghosts.empty() && std::ranges::all_of(solid, [this](const Object& one) {
        return IsDecoration(editor_, one);
      });
  SelectObjects(editor_, take_ghosts ? ghosts : solid, pressed_, take_ghosts);
}

void SelectTool::Cancel() {
  drag_.reset();
  box_end_.reset();
  ghosts_.Thaw();
}

Marks SelectTool::Draw(const std::optional<Pointer>& pointer) {
  Marks marks;
  if (drag_) {
    drag_->Draw(marks);
  } else if (box_end_) {
    marks.box = {pressed_.pixel, *box_end_};
  } else if (const std::optional<Gizmo> gizmo = CurrentGizmo()) {
    gizmo->Draw(pointer ? gizmo->HandleAt(pointer->pixel) : Handle::kBody,
                marks);
  }
  return marks;
}

std::string SelectTool::Hint() const {
  if (drag_) return "Ctrl turns snapping round. Escape cancels.";
  if (editor_.selection.ghosts()) {
    return "A ghost is a starting place: dragging it edits the scenario.";
  }
  return editor_.selection.empty()
             ? "Click or drag a box to select. Shift adds; a double click "
               "takes all alike."
             : "Drag the selection or an arrow to move it, and the ring to "
               "turn it.";
}

void SelectTool::BeginDrag() {
  const bool by_body = handle_ == Handle::kBody;
  if (by_body) {
    if (!picked_ || pressed_.shift) return;
    if (!editor_.selection.Contains(picked_->id) ||
        editor_.selection.ghosts() != picked_ghost_) {
      // Otherwise a box could hardly be begun on a meadow.
      if (IsDecoration(editor_, *picked_)) return;
      editor_.selection.Set({picked_->id}, picked_ghost_);
    }
  }
  Objects objects = Selected(editor_);
  if (objects.empty()) return;
  const glm::vec2 anchor =
      by_body && picked_ ? picked_->at : objects.front().at;
  drag_.emplace(editor_, std::move(objects), handle_, anchor, pressed_);
}

std::optional<Gizmo> SelectTool::CurrentGizmo() {
  if (!centre_) {
    const Objects objects = Selected(editor_);
    if (objects.empty()) return std::nullopt;
    centre_ = BoundsOf(objects).centre();
  }
  return Gizmo(editor_, *centre_);
}

}  // namespace retake::tools
