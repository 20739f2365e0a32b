#include "editor_client/model/tools/scatter_tool.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "editor_client/model/tools/object_edits.h"
#include "editor_client/model/tools/places.h"

namespace retake::tools {
namespace {

// Of the square by which density is measured.
constexpr float kPlotArea = 20 * 20;
// How far beyond the brush a large neighbour's centre may lie.
constexpr float kNeighbourMetres = 24;
constexpr int kMostTries = 1500;

struct Obstacle {
  glm::vec2 at;
  float gap;
};

}  // namespace

std::string ScatterTool::Hint() const {
  const std::string& name = options().template_name.get();
  if (name.empty()) return "Choose what to scatter in the palette.";
  return fmt::format("{}: drag to scatter over dry, free land.",
                     TitleOf(editor(), name));
}

std::string ScatterTool::Begin(glm::vec2 /*place*/,
                               const Pointer& /*pointer*/) {
  scattered_.clear();
  return LabelFor(editor(), "scatter",
                  {{.template_name = options().template_name.get()}});
}

model::Edits ScatterTool::Dab(glm::vec2 place) {
  const std::string& name = options().template_name.get();
  const v1::Template& kind = TemplateOf(editor(), name);
  if (kind.kind() == v1::KIND_UNSPECIFIED) return {};
  const float radius = options().radius.get();
  const float area_each = kPlotArea / options().density.get();
  const float gap = std::max(2 * ReachOf(kind), 0.7F * std::sqrt(area_each));
  int wanted = std::ceil(std::numbers::pi * radius * radius / area_each);
  std::vector<Obstacle> obstacles;
  for (const Object& other : Neighbours(place, radius + kNeighbourMetres)) {
    const v1::Template& its = TemplateOf(editor(), other.template_name);
    if (&its == &kind) {
      obstacles.push_back({other.at, gap});
      wanted -= glm::distance(other.at, place) <= radius ? 1 : 0;
    } else if (its.kind() != v1::KIND_DECORATION) {
      obstacles.push_back({other.at, ReachOf(its) + ReachOf(kind)});
    }
  }
  const double water = editor().outline.settings().terrain().water_level();
  std::uniform_real_distribution<float> chance;
  model::Edits edits;
  for (int tries = std::min(wanted * 6, kMostTries); tries > 0 && wanted > 0;
       --tries) {
    const float out = radius * std::sqrt(chance(random_));
    const glm::vec2 at = place + Turned({0, out}, 360 * chance(random_));
    const auto blocks = [at](const Obstacle& obstacle) {
      return glm::distance(obstacle.at, at) < obstacle.gap;
    };
    if (Clamped(editor(), at) != at || OnGround(editor(), at).y < water ||
        std::ranges::any_of(obstacles, blocks)) {
      continue;
    }
    Object& object = scattered_.emplace_back(
        NewObject(editor(), name, options().owner.get(), at,
                  options().random_facing.get() ? 360 * chance(random_) : 180));
    const std::string uuid = RandomUuid();
    object.id = EntityIdOf(uuid);
    edits.push_back(AddEdit(object, uuid));
    obstacles.push_back({at, gap});
    --wanted;
  }
  return edits;
}

Objects ScatterTool::Neighbours(glm::vec2 place, float reach) const {
  Objects neighbours = ObjectsWithin(editor(), place - reach, place + reach);
  for (const Object& object : scattered_) {
    if (glm::distance(object.at, place) <= reach &&
        !InWorld(editor(), object.id)) {
      neighbours.push_back(object);
    }
  }
  return neighbours;
}

}  // namespace retake::tools
