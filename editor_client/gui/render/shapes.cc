#include "editor_client/gui/render/shapes.h"

#include <algorithm>
#include <array>
#include <glm/geometric.hpp>

namespace retake::gui {
namespace {

// The paint that covers most as seen from above, or the owner's.
Paint ToneOf(const Shape& shape) {
  if (shape.fit == Fit::kUnit || shape.fit == Fit::kBuilding) return kTeam;
  Paint tone = 0;
  float widest = 0;
  for (size_t i = 0; i < shape.fine.size(); i += 3) {
    const MeshVertex* corner = &shape.fine[i];
    const float area = glm::cross(corner[1].place - corner->place,
                                  corner[2].place - corner->place)
                           .y;
    if (area <= widest) continue;
    widest = area;
    tone = corner->paint;
  }
  return tone;
}

Shape BuildShape(const ShapeRecipe& recipe, int index) {
  Shape shape = {recipe, index};
  MeshBuilder fine;
  recipe.build(fine);
  shape.fine = fine.vertices();
  for (const MeshVertex& vertex : shape.fine) {
    shape.height = std::max(shape.height, vertex.place.y);
    shape.radius = std::max(
        {shape.radius, std::abs(vertex.place.x), std::abs(vertex.place.z)});
  }
  MeshBuilder coarse(0.13F * std::max(shape.height, shape.radius));
  recipe.build(coarse);
  shape.coarse = coarse.vertices().empty() ? shape.fine : coarse.vertices();
  shape.tone = ToneOf(shape);
  return shape;
}

struct NameHint {
  std::string_view word;
  std::string_view shape;
};

constexpr auto kTreeHints = std::to_array<NameHint>({
    {"palm", "palm"},
    {"pine", "pine"},
    {"fir", "pine"},
    {"spruce", "pine"},
    {"cedar", "pine"},
    {"cypress", "cypress"},
    {"poplar", "cypress"},
    {"acacia", "acacia"},
    {"baobab", "acacia"},
    {"dead", "dead_tree"},
});
constexpr auto kUnitHints = std::to_array<NameHint>(
    {{"fauna", "animal"}, {"ship_", "ship"}, {"siege_", "siege"}});

std::string_view Hinted(std::span<const NameHint> hints,
                        std::string_view template_name,
                        std::string_view model) {
  for (const auto& [word, shape] : hints) {
    if (template_name.find(word) != std::string_view::npos) return shape;
  }
  return model;
}

}  // namespace

const std::vector<Shape>& AllShapes() {
  static const std::vector<Shape> shapes = [] {
    std::vector<Shape> built;
    for (const auto recipes :
         {UnitRecipes(), BuildingRecipes(), NatureRecipes()}) {
      for (const ShapeRecipe& recipe : recipes) {
        built.push_back(BuildShape(recipe, static_cast<int>(built.size())));
      }
    }
    return built;
  }();
  return shapes;
}

const Shape* FindShape(std::string_view name) {
  const auto found = std::ranges::find(AllShapes(), name, &Shape::name);
  return found != AllShapes().end() ? &*found : nullptr;
}

const Shape& ShapeFor(std::string_view template_name, v1::Kind kind,
                      std::string_view model) {
  if (model == "tree") model = Hinted(kTreeHints, template_name, model);
  if (kind != v1::KIND_BUILDING)
    model = Hinted(kUnitHints, template_name, model);
  if (const Shape* shape = FindShape(model)) return *shape;
  if (kind == v1::KIND_UNIT) return *FindShape("unit");
  if (kind == v1::KIND_BUILDING) return *FindShape("building");
  return *FindShape(kind == v1::KIND_FEATURE ? "boulder" : "stones");
}

}  // namespace retake::gui
