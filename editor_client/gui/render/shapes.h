#ifndef EDITOR_CLIENT_GUI_RENDER_SHAPES_H_
#define EDITOR_CLIENT_GUI_RENDER_SHAPES_H_

#include <span>
#include <string_view>
#include <vector>

#include "editor_client/gui/render/mesh_builder.h"
#include "retake/v1/rules.pb.h"

namespace retake::gui {

// How a shape answers to its template's footprint.
enum class Fit {
  // Grows a little with it, and more when it would be too small to see.
  kUnit,
  // Is stretched to fill it.
  kBuilding,
  // Likewise, and lies on the ground.
  kField,
  // Grows a little with it. Each differs in size, shade and facing.
  kPlant,
  // Fills it. Each differs in shade.
  kRock,
  // A plant too low to cast a shadow, which is not drawn from afar.
  kLitter,
};

struct ShapeRecipe {
  // Usually a `Look.model`.
  std::string_view name;
  Fit fit;
  // Half the footprint that it is made for, in metres.
  glm::vec2 half;
  void (*build)(MeshBuilder&);
};

std::span<const ShapeRecipe> UnitRecipes();
std::span<const ShapeRecipe> BuildingRecipes();
std::span<const ShapeRecipe> NatureRecipes();

// A low-polygon model.
struct Shape : ShapeRecipe {
  // Its place in AllShapes().
  int index = 0;
  std::vector<MeshVertex> fine = {};
  std::vector<MeshVertex> coarse = {};
  float height = 0;
  // How far it reaches sideways.
  float radius = 0;
  // What it looks like from afar.
  Paint tone = 0;
};

const std::vector<Shape>& AllShapes();
// Null if there is none.
const Shape* FindShape(std::string_view name);
// The template's name tells kinds of tree apart, and beasts and ships from men.
// An unknown model gets the plain shape of its kind.
const Shape& ShapeFor(std::string_view template_name, v1::Kind kind,
                      std::string_view model);

// Paints that the recipes share.
namespace hue {
inline constexpr Paint kWood = 0x8a6238;
inline constexpr Paint kDarkWood = 0x54391f;
inline constexpr Paint kStone = 0xbcb29e;
inline constexpr Paint kDarkStone = 0x7f7c77;
inline constexpr Paint kLinen = 0xf0e6cf;
inline constexpr Paint kStraw = 0xdcbb5e;
inline constexpr Paint kGold = 0xf2c23c;
}  // namespace hue

}  // namespace retake::gui

#endif  // EDITOR_CLIENT_GUI_RENDER_SHAPES_H_
