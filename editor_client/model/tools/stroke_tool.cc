#include "editor_client/model/tools/stroke_tool.h"

#include <algorithm>

#include "editor_client/model/tools/places.h"

namespace retake::tools {

void StrokeTool::Press(const Pointer& pointer) {
  const std::optional<glm::vec2> place = PlaceUnder(editor_, pointer);
  if (!place) return;
  last_ = *place;
  empty_ = true;
  edit_.emplace(editor_, Begin(last_, pointer), model::ScopeInForce(editor_));
  DabAgain();
}

void StrokeTool::Drag(const Pointer& pointer) {
  if (!edit_) return;
  const glm::vec2 place = NearestPlaceUnder(editor_, pointer.pixel);
  const auto step =
      static_cast<float>(std::max(options_.radius.get() / 3, 1.0));
  while (glm::distance(last_, place) >= step) {
    last_ += glm::normalize(place - last_) * step;
    DabAgain();
  }
}

void StrokeTool::Release(const Pointer& /*pointer*/) {
  if (edit_ && !empty_) edit_->Commit();
  edit_.reset();
}

Marks StrokeTool::Draw(const std::optional<Pointer>& pointer) {
  const std::optional<glm::vec2> place = PlaceUnder(editor_, pointer);
  if (!place) return {};
  const auto radius = static_cast<float>(options_.radius.get());
  const uint32_t colour = edit_ ? kActiveMark : kPlainMark;
  return {.rings = {{*place, radius, colour, 2, false, kFaintFill},
                    {*place, radius / 2, colour, 1, true}}};
}

void StrokeTool::DabAgain() {
  if (!edit_) return;
  const model::Edits edits = Dab(last_);
  if (edits.empty()) return;
  empty_ = false;
  edit_->Append(edits);
}

}  // namespace retake::tools
