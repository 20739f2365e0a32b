#include <array>

#include "editor_client/gui/render/shapes.h"

namespace retake::gui {
namespace {

using glm::vec2;
using glm::vec3;

constexpr Paint kOpening = 0x33281f;
constexpr Paint kPaving = 0xb9ad92;

// It reaches into the ground, so that no corner hangs over a slope.
void AddPlinth(MeshBuilder& mesh, vec2 half, Paint paint = kPaving) {
  mesh.Box({0, -3, 0}, half, 3.25F, paint);
}

// Walls with windows, under a roof whose ridge runs the longer way.
void AddHall(MeshBuilder& mesh, vec3 base, vec2 half, float height,
             Paint walls) {
  mesh.Box(base, half, height, walls);
  const float narrow = std::min(half.x, half.y);
  const vec2 ridge =
      (half - narrow) + (half.x > half.y ? vec2(narrow * 0.6F, 0) : vec2(0));
  const vec3 eaves = base + vec3(0, height, 0);
  mesh.Taper(eaves, half + 0.45F, ridge, narrow * 0.8F, kDarkTeam);
  if (!mesh.detailed()) return;
  mesh.Box(eaves - vec3(0, 0.25, 0), half + 0.2F, 0.25F, hue::kDarkWood);
  mesh.Box(eaves + vec3(0, narrow * 0.8F - 0.15F, 0), ridge + 0.16F, 0.25F,
           hue::kLinen);
  // Each of these pierces the hall, and shows on two walls.
  for (const float along : {-0.58F, 0.58F}) {
    mesh.Box(eaves + vec3(along * half.x, -1.5, 0), {0.3, half.y + 0.04F}, 0.8F,
             kOpening);
    mesh.Box(eaves + vec3(0, -1.5, along * half.y * 0.8F),
             {half.x + 0.04F, 0.3}, 0.8F, kOpening);
  }
}

void AddDoor(MeshBuilder& mesh, vec3 sill, float size = 1) {
  mesh.Box(sill, {0.55F * size, 0.08}, 2.1F * size, hue::kDarkWood);
}

void AddFlag(MeshBuilder& mesh, vec3 foot, float height) {
  const vec3 top = foot + vec3(0, height, 0);
  mesh.Rod(foot, top, 0.09F, 0.07F, hue::kDarkWood, 3);
  mesh.Sheet({top, top + vec3(2, -0.5, 0.5), top + vec3(0, -1.2, 0)}, kTeam);
}

void AddTurret(MeshBuilder& mesh, vec3 base, float radius, float height) {
  const vec3 top = base + vec3(0, height, 0);
  mesh.Rod(base, top, radius * 1.1F, radius, hue::kStone, 8);
  mesh.Rod(top, top + vec3(0, radius * 1.7F, 0), radius * 1.3F, 0, kTeam, 8);
}

void BuildBlock(MeshBuilder& mesh) {
  AddPlinth(mesh, {4, 4});
  mesh.Box({0, 0, 0}, {3.6, 3.6}, 3.6F, hue::kLinen);
  mesh.Taper({0, 3.6, 0}, {3.9, 3.9}, {3.2, 3.2}, 0.7F, kDarkTeam);
  AddDoor(mesh, {0, 0.2, 3.6});
}

void BuildHouse(MeshBuilder& mesh) {
  AddPlinth(mesh, {3.5, 3});
  AddHall(mesh, {0, 0.2, -0.2}, {2.9, 2.2}, 2.8F, hue::kLinen);
  AddDoor(mesh, {0, 0.2, 2});
  mesh.Box({1.6, 3, -1}, {0.35, 0.35}, 2.3F, hue::kDarkStone);
  mesh.Rod({-2.6, 0.2, 2.5}, {-2.6, 1.1, 2.5}, 0.38F, 0.38F, hue::kWood, 6);
}

void BuildBarracks(MeshBuilder& mesh) {
  AddPlinth(mesh, {7, 5.5});
  AddHall(mesh, {0, 0.2, -2.6}, {6.3, 2.3}, 4, hue::kStone);
  AddHall(mesh, {-4.4, 0.2, 2.3}, {1.9, 2.7}, 2.9F, hue::kStone);
  AddDoor(mesh, {0.8, 0.2, -0.3}, 1.4F);
  AddFlag(mesh, {6, 0.2, 4.6}, 7.5F);
  mesh.Box({6.6, 0.2, 2.4}, {0.18, 2.8}, 1.5F, hue::kWood);
  mesh.Box({4.6, 0.2, 5.1}, {2.1, 0.18}, 1.5F, hue::kWood);
  for (const float x : {0.5F, 2.3F, 4.1F}) {
    mesh.Rod({x, 0.2, 2.6}, {x, 1.4, 2.6}, 0.1F, 0.1F, hue::kDarkWood, 3);
    mesh.Rod({x, 1.6, 2.5}, {x, 1.65, 2.75}, 0.55F, 0.55F, hue::kStraw, 6);
  }
}

void BuildTownCentre(MeshBuilder& mesh) {
  AddPlinth(mesh, {9, 9});
  mesh.Taper({0, 0.2, 0}, {7.9, 7.9}, {7.3, 7.3}, 0.8F, hue::kStone);
  AddHall(mesh, {0, 1, -0.8}, {5.8, 4.2}, 4.4F, hue::kLinen);
  AddHall(mesh, {0, 5.4, -0.8}, {2.2, 2.2}, 5.4F, hue::kLinen);
  AddFlag(mesh, {0, 12.3, -0.8}, 3);
  AddDoor(mesh, {0, 1, 3.4}, 1.5F);
  mesh.Taper({0, 4.5, 5}, {3.6, 2}, {0, 2}, 1.5F, kTeam);
  for (const float x : {-3.0F, -1.1F, 1.1F, 3.0F})
    mesh.Rod({x, 1, 6.4}, {x, 4.5, 6.4}, 0.34F, 0.28F, hue::kLinen, 6);
  for (const float x : {-7.0F, 7.0F}) {
    for (const float z : {-7.0F, 7.0F}) AddTurret(mesh, {x, 0, z}, 1.35F, 5);
  }
}

void BuildStorehouse(MeshBuilder& mesh) {
  AddPlinth(mesh, {4, 4}, 0x9a8661);
  mesh.Box({0, 0.2, -1.5}, {3.2, 1.9}, 2.5F, hue::kWood);
  mesh.Taper({0, 2.7, -1.3}, {3.7, 2.6}, {3.5, 0.5}, 1.6F, hue::kStraw);
  mesh.Taper({0, 4.2, -1.3}, {3.6, 0.8}, {3.6, 0}, 0.6F, kTeam);
  AddDoor(mesh, {0, 0.2, 0.4});
  for (const vec2 end : {vec2(2.2, 0.6), vec2(3, 0.6), vec2(2.6, 1.25)}) {
    mesh.Rod({-3.4, end.y, end.x}, {-0.8, end.y, end.x}, 0.4F, 0.4F,
             hue::kDarkWood, 6);
  }
  mesh.Box({2.7, 0.2, 2.6}, {0.7, 0.7}, 1.3F, hue::kWood);
  mesh.Box({1.1, 0.2, 2.9}, {0.5, 0.5}, 0.8F, hue::kStone);
}

void BuildFarm(MeshBuilder& mesh) {
  // In patches, so that it can follow the ground.
  for (const float x : {-4.6F, 0.0F, 4.6F}) {
    for (const float z : {-4.6F, 0.0F, 4.6F}) {
      mesh.Box({x, -0.2, z}, {2.3, 2.3}, 0.35F,
               mesh.detailed() ? 0x7a5c36 : hue::kStraw);
      for (const float row : {-1.53F, 0.0F, 1.53F}) {
        if (mesh.detailed())
          mesh.Taper({x + row, 0.1, z}, {0.58, 2.2}, {0.3, 2.1}, 0.5F,
                     row == 0 ? 0xc4b34e : hue::kStraw);
      }
    }
  }
  for (const float x : {-6.8F, 6.8F}) {
    for (const float z : {-6.8F, 6.8F})
      mesh.Box({x, 0, z}, {0.22, 0.22}, 1.5F, kTeam);
  }
}

void BuildTower(MeshBuilder& mesh) {
  AddPlinth(mesh, {2.5, 2.5}, hue::kDarkStone);
  mesh.Taper({0, 0, 0}, {2.2, 2.2}, {1.6, 1.6}, 7.5F, hue::kStone);
  mesh.Taper({0, 6.8, 0}, {1.6, 1.6}, {2.2, 2.2}, 0.7F, hue::kDarkWood);
  AddHall(mesh, {0, 7.5, 0}, {2.1, 2.1}, 2.2F, hue::kWood);
  AddDoor(mesh, {0, 0.2, 2.12});
  AddFlag(mesh, {0, 11.2, 0}, 2);
}

void BuildWall(MeshBuilder& mesh) {
  mesh.Taper({0, -3, 0}, {5, 1.15}, {5, 0.85}, 6.2F, hue::kStone);
  mesh.Box({0, 2.7, 0}, {5.02, 0.97}, 0.35F, kDarkTeam);
  for (const float x : {-4.0F, -2.0F, 0.0F, 2.0F, 4.0F})
    mesh.Box({x, 3.05, 0}, {0.55, 0.9}, 0.9F, hue::kStone);
}

void BuildScaffold(MeshBuilder& mesh) {
  mesh.Box({0, -3, 0}, {4.1, 4.1}, 3.12F, 0x8d7550);
  for (int side = 0; side < 4; ++side) {
    const auto post = [side](int next, float y) {
      return Around((side + next + 0.5F) / 4, 5.7F, y);
    };
    mesh.Rod(post(0, 0), post(0, 4), 0.12F, 0.12F, hue::kWood);
    mesh.Rod(post(0, 3.4F), post(1, 3.4F), 0.09F, 0.09F, hue::kStraw);
    mesh.Rod(post(0, 0.3F), post(1, 3.4F), 0.07F, 0.07F, hue::kWood);
  }
}

constexpr auto kBuildingRecipes = std::to_array<ShapeRecipe>({
    {"building", Fit::kBuilding, {4, 4}, BuildBlock},
    {"house", Fit::kBuilding, {3.5, 3}, BuildHouse},
    {"barracks", Fit::kBuilding, {7, 5.5}, BuildBarracks},
    {"town_centre", Fit::kBuilding, {9, 9}, BuildTownCentre},
    {"storehouse", Fit::kBuilding, {4, 4}, BuildStorehouse},
    {"farm", Fit::kField, {7, 7}, BuildFarm},
    {"tower", Fit::kBuilding, {2.5, 2.5}, BuildTower},
    {"wall", Fit::kBuilding, {5, 1}, BuildWall},
    {"scaffold", Fit::kBuilding, {4, 4}, BuildScaffold},
});

}  // namespace

std::span<const ShapeRecipe> BuildingRecipes() { return kBuildingRecipes; }

}  // namespace retake::gui
