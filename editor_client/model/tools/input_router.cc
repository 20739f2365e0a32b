#include "editor_client/model/tools/input_router.h"

#include <algorithm>
#include <utility>

#include "common/limits.h"
#include "editor_client/model/tools/camera_moves.h"
#include "editor_client/model/tools/picking.h"
#include "editor_client/model/tools/places.h"
#include "editor_client/model/tools/selecting.h"

namespace retake::tools {
namespace {

constexpr float kOrbitDegreesPerPixel = 0.3F;
constexpr float kOrbitDegreesPerSecond = 100;

bool IsBlank(const Marks& marks) {
  return marks.rings.empty() && marks.lines.empty() && marks.ghosts.empty() &&
         marks.labels.empty() && !marks.box;
}

}  // namespace

InputRouter::InputRouter(Editor& editor) : editor_(editor) {
  const auto refresh = [this](const auto&... /*news*/) { Refresh(); };
  const auto drop = [this] { Drop(); };
  editor.interrupted.Subscribe(subscriptions_, drop);
  editor.route.changed.Subscribe(subscriptions_, drop);
  editor.scope.changed.Subscribe(subscriptions_, drop);
  editor.player.changed.Subscribe(subscriptions_, drop);
  options_.owner.changed.Subscribe(subscriptions_, drop);
  options_.tool.changed.Subscribe(subscriptions_, drop);
  options_.template_name.changed.Subscribe(subscriptions_, drop);
  options_.radius.changed.Subscribe(subscriptions_, refresh);
  editor.selection.changed.Subscribe(subscriptions_, refresh);
  editor.camera.moved.Subscribe(subscriptions_, refresh);
  editor.outline.objects_changed.Subscribe(subscriptions_, refresh);
  editor.outline.settings_changed.Subscribe(subscriptions_,
                                            [this] { KeepPlayersKnown(); });
  editor.session.changed.Subscribe(
      subscriptions_, [this](const model::Moment& before) {
        if (editor_.route.get() == v1::INPUT_ROUTE_TOOLS &&
            before.scene != editor_.session.moment().scene) {
          Refresh();
        }
      });
}

void InputRouter::Press(Button button, const Pointer& pointer) {
  if (gesture_ != Gesture::kNone) {
    if (gesture_ == Gesture::kTool && button == Button::kRight) Drop();
    return;
  }
  pointer_ = pointer;
  pressed_ = pointer;
  button_ = button;
  Tool* tool = CurrentTool();
  if (button == Button::kMiddle) {
    gesture_ = pointer.control ? Gesture::kOrbit : Gesture::kPan;
  } else if (button == Button::kRight) {
    if (tool == &game_ && !pointer.alt) {
      game_.RightClick(pointer);
    } else {
      gesture_ = Gesture::kOrbit;
    }
  } else if (pointer.alt) {
    gesture_ = Gesture::kPan;
  } else if (tool == nullptr) {
    gesture_ = Gesture::kClick;
  } else {
    gesture_ = Gesture::kTool;
    tool->Press(pointer);
  }
  if (gesture_ == Gesture::kPan || gesture_ == Gesture::kOrbit) {
    director_.BreakOff();
  }
  Refresh();
}

void InputRouter::Move(const Pointer& pointer) {
  glm::vec2 from = pointer_.value_or(pointer).pixel;
  if (gesture_ == Gesture::kClick && IsDrag(pressed_, pointer)) {
    gesture_ = Gesture::kPan;
    from = pressed_.pixel;
    director_.BreakOff();
  }
  pointer_ = pointer;
  if (gesture_ == Gesture::kPan) {
    PanCamera(editor_.camera, from, pointer.pixel);
  } else if (gesture_ == Gesture::kOrbit) {
    OrbitCamera(editor_.camera, (pointer.pixel - from) * kOrbitDegreesPerPixel);
  } else {
    if (gesture_ == Gesture::kTool) CurrentTool()->Drag(pointer);
    Refresh();
  }
}

void InputRouter::Release(Button button, const Pointer& pointer) {
  if (button != button_) return;
  if (pointer_ && pointer_->pixel != pointer.pixel) Move(pointer);
  const Gesture ended = std::exchange(gesture_, Gesture::kNone);
  if (ended == Gesture::kTool) {
    CurrentTool()->Release(pointer);
  } else if (ended == Gesture::kClick && editor_.session.scene() != nullptr) {
    SelectByClick(editor_, Pick(editor_, pressed_.pixel), pressed_);
  }
  Refresh();
}

void InputRouter::Leave() {
  if (gesture_ != Gesture::kNone) return;
  pointer_.reset();
  Refresh();
}

void InputRouter::Zoom(glm::vec2 pixel, float factor) {
  director_.BreakOff();
  ZoomCamera(editor_.camera, pixel, factor);
}

void InputRouter::SetKey(CameraKey key, bool down) {
  if (!down) {
    keys_.erase(key);
  } else if (keys_.insert(key).second) {
    director_.BreakOff();
    // The briefest tap moves it too.
    Advance(1.0F / 60);
  }
}

void InputRouter::Escape() {
  if (gesture_ != Gesture::kNone || game_.aiming()) return Drop();
  if (director_.in_cinematic.get() || director_.directing()) {
    director_.BreakOff();
  } else if (editor_.route.get() == v1::INPUT_ROUTE_TOOLS &&
             options_.tool.get() != ToolKind::kSelect) {
    options_.tool.Set(ToolKind::kSelect);
  } else {
    editor_.selection.Clear();
  }
}

void InputRouter::Drop() {
  gesture_ = Gesture::kNone;
  keys_.clear();
  for (Tool* tool : std::initializer_list<Tool*>{&select_, &place_, &scatter_,
                                                 &region_, &terrain_, &game_}) {
    tool->Cancel();
  }
  Refresh();
}

void InputRouter::Advance(float seconds) {
  const auto axis = [this, seconds](CameraKey more, CameraKey less) {
    return (keys_.contains(more) ? seconds : 0) -
           (keys_.contains(less) ? seconds : 0);
  };
  const glm::vec2 way = {axis(CameraKey::kRight, CameraKey::kLeft),
                         axis(CameraKey::kAhead, CameraKey::kBack)};
  if (way != glm::vec2(0)) SlideCamera(editor_, way);
  if (const float turn = axis(CameraKey::kTurnRight, CameraKey::kTurnLeft);
      turn != 0) {
    OrbitCamera(editor_.camera, {turn * kOrbitDegreesPerSecond, 0});
  }
  if (gesture_ == Gesture::kTool) {
    // The ground has moved under the pointer.
    if (!keys_.empty() && pointer_) Move(*pointer_);
    CurrentTool()->Hold(seconds);
  }
  director_.Advance(seconds);
  reporter_.Advance(seconds, director_.directing());
  fading_ = game_.Fade(seconds);
  if (fading_) Refresh();
}

bool InputRouter::animating() const {
  return !keys_.empty() || gesture_ == Gesture::kTool || fading_ ||
         director_.directing();
}

void InputRouter::Refresh() {
  Tool* tool = CurrentTool();
  if (Marks marks = tool != nullptr ? tool->Draw(pointer_) : Marks();
      IsBlank(marks)) {
    editor_.marks.Clear("tool");
  } else {
    editor_.marks.Set("tool", std::move(marks));
  }
  std::string text =
      tool != nullptr
          ? tool->Hint()
          : "Click to inspect, drag to pan, and right-drag to orbit.";
  if (const std::optional<glm::vec2> place = PlaceUnder(editor_, pointer_)) {
    text += fmt::format("    x {:.1f}   z {:.1f}   height {:.1f}", place->x,
                        place->y, OnGround(editor_, *place).y);
  }
  hint.Set(editor_.session.scene() != nullptr ? std::move(text) : "");
}

Tool* InputRouter::CurrentTool() {
  if (editor_.route.get() == v1::INPUT_ROUTE_GAME) return &game_;
  if (editor_.route.get() != v1::INPUT_ROUTE_TOOLS) return nullptr;
  switch (options_.tool.get()) {
    case ToolKind::kSelect:
      return &select_;
    case ToolKind::kPlace:
      return &place_;
    case ToolKind::kScatter:
      return &scatter_;
    case ToolKind::kRegion:
      return &region_;
    default:
      return &terrain_;
  }
}

void InputRouter::KeepPlayersKnown() {
  const auto& players = editor_.outline.settings().players();
  const auto keep_known = [&players](model::Setting<uint32_t>& chosen) {
    if (players.contains(chosen.get())) return;
    for (uint32_t number = 1; number <= kMaxPlayers; ++number) {
      if (players.contains(number)) return chosen.Set(number);
    }
  };
  keep_known(editor_.player);
  // Nature can own objects, but gives no orders.
  if (options_.owner.get() != 0) keep_known(options_.owner);
}

}  // namespace retake::tools
