#include "editor_client/model/tools/gizmo.h"

#include <algorithm>
#include <array>

#include "editor_client/model/tools/places.h"

namespace retake::tools {
namespace {

constexpr float kRingPixels = 72;
constexpr float kGripPixels = 7;
// As shares of the ring's radius.
constexpr float kArrowStart = 0.25F;
constexpr float kArrowEnd = 0.8F;

struct GizmoArrow {
  Handle handle;
  glm::vec2 direction;
  uint32_t colour;
};
constexpr std::array<GizmoArrow, 2> kGizmoArrows = {
    {{Handle::kEastArrow, {1, 0}, kRedMark},
     {Handle::kNorthArrow, {0, 1}, kBlueMark}}};

}  // namespace

Gizmo::Gizmo(const Editor& editor, glm::vec2 centre)
    : editor_(editor),
      centre_(centre),
      radius_(kRingPixels *
              editor.camera.MetresPerPixel(OnGround(editor, centre))) {}

Handle Gizmo::HandleAt(glm::vec2 pixel) const {
  for (const GizmoArrow& arrow : kGizmoArrows) {
    if (Touches(pixel, arrow.direction * kArrowStart,
                arrow.direction * kArrowEnd)) {
      return arrow.handle;
    }
  }
  constexpr int kStep = 10;
  for (int degrees = 0; degrees < 360; degrees += kStep) {
    if (Touches(pixel, Turned({0, 1}, degrees),
                Turned({0, 1}, degrees + kStep))) {
      return Handle::kRing;
    }
  }
  return Handle::kBody;
}

void Gizmo::Draw(Handle lit, Marks& marks) const {
  const bool ring_lit = lit == Handle::kRing;
  marks.rings.push_back({centre_, radius_, ring_lit ? kActiveMark : 0xb0ffffff,
                         ring_lit ? 4.0F : 2.0F});
  for (const GizmoArrow& arrow : kGizmoArrows) {
    const glm::vec2 spoke = arrow.direction * radius_;
    marks.lines.push_back(
        {.points = {OnGround(editor_, centre_ + spoke * kArrowStart),
                    OnGround(editor_, centre_ + spoke * kArrowEnd)},
         .colour = lit == arrow.handle ? kActiveMark : arrow.colour,
         .width = 3.5F,
         .arrow = true});
  }
}

bool Gizmo::Touches(glm::vec2 pixel, glm::vec2 from, glm::vec2 to) const {
  const auto on_screen = [this](glm::vec2 offset) {
    return editor_.camera.ToScreen(
        OnGround(editor_, centre_ + offset * radius_));
  };
  const auto start = on_screen(from);
  const auto end = on_screen(to);
  if (!start || !end) return false;
  const glm::vec2 line = *end - *start;
  const float along = std::clamp(
      glm::dot(pixel - *start, line) / std::max(glm::dot(line, line), 1e-6F),
      0.0F, 1.0F);
  return glm::distance(pixel, *start + line * along) <= kGripPixels;
}

}  // namespace retake::tools
