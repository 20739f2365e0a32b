#include <array>

#include "editor_client/gui/render/shapes.h"

namespace retake::gui {
namespace {

using glm::vec3;

constexpr Paint kSkin = 0xe6b48c;
constexpr Paint kSteel = 0xd3d9e0;
constexpr Paint kLeather = 0x5d4330;

// From the hips up.
void AddTorso(MeshBuilder& mesh, vec3 hips) {
  mesh.Taper(hips, {0.3, 0.22}, {0.36, 0.2}, 0.85F, kTeam);
  mesh.Box(hips + vec3(0, 0.87, 0), {0.16, 0.16}, 0.32F, kSkin);
  for (const float side : {-1.0F, 1.0F}) {
    mesh.Rod(hips + vec3(side * 0.4F, 0.78, 0),
             hips + vec3(side * 0.47F, 0.35, 0.25), 0.11F, 0.08F, kSkin, 3);
  }
}

void AddPerson(MeshBuilder& mesh) {
  for (const float side : {-1.0F, 1.0F}) {
    mesh.Taper({side * 0.16F, 0, side * 0.06F}, {0.09, 0.11}, {0.12, 0.13},
               0.7F, kLeather);
  }
  AddTorso(mesh, {0, 0.65, 0});
}

void AddSpear(MeshBuilder& mesh, vec3 butt, vec3 neck) {
  mesh.Rod(butt, neck, 0.045F, 0.045F, hue::kWood, 3);
  mesh.Rod(neck, neck + (neck - butt) * 0.17F, 0.11F, 0, kSteel, 3);
}

void AddBeast(MeshBuilder& mesh, float size, Paint coat) {
  mesh.Rod(vec3(0, 1.1, -0.85) * size, vec3(0, 1.15, 0.75) * size, 0.38F * size,
           0.41F * size, coat, 6);
  mesh.Rod(vec3(0, 1.2, 0.6) * size, vec3(0, 1.9, 1.08) * size, 0.3F * size,
           0.19F * size, coat);
  mesh.Rod(vec3(0, 1.9, 0.95) * size, vec3(0, 1.6, 1.55) * size, 0.21F * size,
           0.12F * size, coat);
  mesh.Rod(vec3(0, 1.3, -0.85) * size, vec3(0, 0.6, -1.2) * size, 0.11F * size,
           0, hue::kDarkWood, 3);
  for (const float x : {-0.22F, 0.22F}) {
    for (const float z : {-0.65F, 0.55F}) {
      mesh.Rod(vec3(x, 0, z + x / 2) * size, vec3(x, 0.95, z) * size,
               0.08F * size, 0.15F * size, coat, 3);
    }
  }
}

void BuildPawn(MeshBuilder& mesh) {
  mesh.Rod({0, 0, 0}, {0, 1.35, 0}, 0.5F, 0.22F, kTeam, 6);
  mesh.Lump({0, 1.6, 0}, vec3(0.3F), kSkin);
}

void BuildWorker(MeshBuilder& mesh) {
  AddPerson(mesh);
  mesh.Rod({0, 1.78, 0}, {0, 2.03, 0}, 0.38F, 0, hue::kStraw, 6);
  mesh.Rod({0.48, 0.7, 0.2}, {0.5, 1.7, 0.55}, 0.05F, 0.05F, hue::kWood, 3);
  mesh.Box({0.5, 1.45, 0.68}, {0.04, 0.19}, 0.26F, kSteel);
  mesh.Taper({0, 0.85, -0.35}, {0.16, 0.1}, {0.22, 0.15}, 0.45F, hue::kWood);
}

void BuildSpearman(MeshBuilder& mesh) {
  AddPerson(mesh);
  mesh.Taper({0, 1.72, 0}, {0.2, 0.2}, {0.11, 0.11}, 0.24F, kSteel);
  mesh.Box({0, 1.92, -0.04}, {0.05, 0.26}, 0.2F, kTeam);
  AddSpear(mesh, {0.5, 0.1, 0.2}, {0.5, 2.6, 0.45});
  mesh.Rod({-0.36, 1.02, 0.33}, {-0.41, 1.04, 0.42}, 0.5F, 0.46F, kDarkTeam, 8);
  mesh.Rod({-0.41, 1.04, 0.42}, {-0.48, 1.07, 0.55}, 0.2F, 0, hue::kGold);
}

void BuildArcher(MeshBuilder& mesh) {
  AddPerson(mesh);
  mesh.Rod({0, 1.7, -0.02}, {0, 2.2, -0.18}, 0.27F, 0, kDarkTeam);
  const std::array<vec3, 4> bow = {{{-0.7, 0.3, 0.25},
                                    {-0.55, 0.85, 0.62},
                                    {-0.42, 1.45, 0.62},
                                    {-0.3, 2, 0.25}}};
  for (size_t i = 1; i < bow.size(); ++i)
    mesh.Rod(bow[i - 1], bow[i], 0.06F, 0.06F, hue::kStraw, 3);
  mesh.Rod(bow.front(), bow.back(), 0.02F, 0.02F, hue::kLinen, 3);
  mesh.Rod({-0.1, 0.85, -0.3}, {0.25, 1.65, -0.33}, 0.11F, 0.13F, kLeather);
  mesh.Rod({0.25, 1.65, -0.33}, {0.35, 1.88, -0.34}, 0.06F, 0.13F, hue::kLinen,
           3);
}

void BuildCavalry(MeshBuilder& mesh) {
  AddBeast(mesh, 1, 0x86552f);
  mesh.Taper({0, 0.85, -0.08}, {0.47, 0.5}, {0.38, 0.45}, 0.72F, kDarkTeam);
  AddTorso(mesh, {0, 1.5, -0.05});
  mesh.Rod({0, 2.58, -0.05}, {0, 2.98, -0.05}, 0.28F, 0, kSteel);
  AddSpear(mesh, {0.5, 1.5, -0.7}, {0.45, 2.5, 1.5});
}

void BuildAnimal(MeshBuilder& mesh) {
  AddBeast(mesh, 0.6F, 0xc9a877);
  for (const float side : {-1.0F, 1.0F}) {
    mesh.Rod({side * 0.06F, 1.2, 0.6}, {side * 0.28F, 1.6, 0.5}, 0.05F, 0,
             hue::kLinen, 3);
  }
}

void BuildShip(MeshBuilder& mesh) {
  mesh.Taper({0, 0, 0}, {0.6, 2.4}, {1.1, 3}, 1.6F, hue::kWood);
  mesh.Rod({0, 1, 2.6}, {0, 2.3, 4.4}, 0.9F, 0.1F, hue::kWood);
  mesh.Rod({0, 1, -2.6}, {0, 2.6, -3.7}, 0.9F, 0.2F, hue::kDarkWood);
  mesh.Rod({0, 1.5, 0.3}, {0, 6, 0.3}, 0.12F, 0.08F, hue::kDarkWood);
  mesh.Sheet(
      {{-1.9, 5.6, 0.4}, {1.9, 5.6, 0.4}, {1.6, 2.4, 1.2}, {-1.6, 2.4, 1.2}},
      kTeam);
}

void BuildSiegeEngine(MeshBuilder& mesh) {
  mesh.Box({0, 0.35, 0}, {0.7, 1.2}, 0.6F, hue::kWood);
  mesh.Taper({0, 0.95, 0}, {0.85, 1.3}, {0, 1.3}, 0.9F, kTeam);
  mesh.Rod({0, 0.9, 1}, {0, 0.9, 2}, 0.22F, 0.26F, hue::kDarkStone, 6);
  for (const float z : {-0.75F, 0.75F})
    mesh.Rod({-0.9, 0.4, z}, {0.9, 0.4, z}, 0.42F, 0.42F, hue::kDarkWood, 6);
}

void BuildMissile(MeshBuilder& mesh) {
  mesh.Rod({0, 0, -0.8}, {0, 0, 0.6}, 0.04F, 0.085F, hue::kLinen, 3);
  mesh.Rod({0, 0, 0.6}, {0, 0, 0.95}, 0.13F, 0, kSteel, 3);
}

constexpr auto kUnitRecipes = std::to_array<ShapeRecipe>({
    {"unit", Fit::kUnit, {0.5, 0.5}, BuildPawn},
    {"worker", Fit::kUnit, {0.5, 0.5}, BuildWorker},
    {"spearman", Fit::kUnit, {0.6, 0.6}, BuildSpearman},
    {"archer", Fit::kUnit, {0.5, 0.5}, BuildArcher},
    {"cavalry", Fit::kUnit, {0.8, 0.8}, BuildCavalry},
    {"animal", Fit::kUnit, {0.8, 0.8}, BuildAnimal},
    {"ship", Fit::kUnit, {3, 3}, BuildShip},
    {"siege", Fit::kUnit, {1.5, 1.5}, BuildSiegeEngine},
    {"missile", Fit::kUnit, {0.5, 0.5}, BuildMissile},
});

}  // namespace

std::span<const ShapeRecipe> UnitRecipes() { return kUnitRecipes; }

}  // namespace retake::gui
