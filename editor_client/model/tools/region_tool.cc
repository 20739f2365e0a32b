#include "editor_client/model/tools/region_tool.h"

#include <algorithm>
#include <glm/common.hpp>

#include "common/json/writer.h"
#include "editor_client/model/tools/places.h"

namespace retake::tools {

void RegionTool::Press(const Pointer& pointer) {
  start_ = PlaceUnder(editor_, pointer);
  if (start_) start_ = Snapped(editor_, *start_, pointer);
  int number = 0;
  do {
    name_ = fmt::format("region_{}", ++number);
  } while (editor_.outline.settings().regions().contains(name_));
}

void RegionTool::Drag(const Pointer& pointer) {
  if (!start_) return;
  const glm::vec2 end =
      Snapped(editor_, NearestPlaceUnder(editor_, pointer.pixel), pointer);
  const glm::vec2 size = glm::abs(end - *start_);
  const bool round = options_.round_region.get();
  if ((round ? glm::length(size) : std::min(size.x, size.y)) < 1) return;
  const glm::vec2 centre = round ? *start_ : (*start_ + end) / 2.0F;
  region_.set_x(TidyMetres(centre.x));
  region_.set_z(TidyMetres(centre.y));
  region_.set_radius(round ? TidyMetres(glm::length(size)) : 0);
  region_.set_width(round ? 0 : TidyMetres(size.x));
  region_.set_depth(round ? 0 : TidyMetres(size.y));
  if (!edit_) edit_.emplace(editor_, "draw " + name_);
  edit_->Replace({model::SetEdit("regions." + name_, ToJson(region_))});
}

void RegionTool::Release(const Pointer& /*pointer*/) {
  if (edit_) edit_->Commit();
  Cancel();
}

void RegionTool::Cancel() {
  edit_.reset();
  start_.reset();
}

Marks RegionTool::Draw(const std::optional<Pointer>& pointer) {
  const std::optional<glm::vec2> place = PlaceUnder(editor_, pointer);
  if (!edit_ || !place) return {};
  return {.labels = {{OnGround(editor_, *place),
                      region_.radius() > 0
                          ? fmt::format("{:.1f} m", region_.radius())
                          : fmt::format("{:.1f} × {:.1f} m", region_.width(),
                                        region_.depth()),
                      kActiveMark}}};
}

std::string RegionTool::Hint() const {
  return options_.round_region.get()
             ? "Drag from the new region's centre to its rim."
             : "Drag from one corner of the new region to the other.";
}

}  // namespace retake::tools
