#include <array>

#include "editor_client/gui/render/shapes.h"

namespace retake::gui {
namespace {

using glm::vec3;

constexpr Paint kLeaves = 0x4c8636;
constexpr Paint kYoungLeaves = 0x6a9f3f;
constexpr Paint kNeedles = 0x2f6a41;

void AddTrunk(MeshBuilder& mesh, float height) {
  mesh.Rod({0, -0.6, 0}, {0, height, 0}, 0.42F, 0.24F, hue::kDarkWood);
}

void BuildBroadleaf(MeshBuilder& mesh) {
  AddTrunk(mesh, 3);
  if (!mesh.detailed()) return mesh.Lump({0, 4.2, 0}, {3, 2.5, 3}, kLeaves);
  mesh.Lump({-0.3, 4.1, 0}, {2.5, 2, 2.5}, kLeaves);
  mesh.Lump({1, 5.1, 0.5}, {1.7, 1.5, 1.7}, kYoungLeaves);
}

void BuildPine(MeshBuilder& mesh) {
  AddTrunk(mesh, 2);
  if (!mesh.detailed())
    return mesh.Rod({0, 1.2, 0}, {0, 8.4, 0}, 2.6F, 0, kNeedles);
  mesh.Rod({0, 1.4, 0}, {0, 5.4, 0}, 2.4F, 0, kNeedles, 7);
  mesh.Rod({0, 3.4, 0}, {0, 7, 0}, 1.85F, 0, 0x377648, 6);
  mesh.Rod({0, 5.4, 0}, {0, 8.4, 0}, 1.25F, 0, 0x43834e, 5);
}

void BuildCypress(MeshBuilder& mesh) {
  AddTrunk(mesh, 1.5F);
  mesh.Lump({0, 4.6, 0}, {1.35, 4.2, 1.35}, 0x3d7139);
}

void BuildPalm(MeshBuilder& mesh) {
  const vec3 crown = {0.6, 6.6, 0};
  mesh.Rod({0, -0.6, 0}, crown, 0.36F, 0.2F, hue::kWood);
  const int fronds = mesh.detailed() ? 7 : 4;
  for (int i = 0; i < fronds; ++i) {
    const float turns = static_cast<float>(i) / fronds;
    const vec3 left = crown + Around(turns - 0.42F / fronds, 1.7F, 0.5F);
    const vec3 right = crown + Around(turns + 0.42F / fronds, 1.7F, 0.5F);
    mesh.Sheet({crown, left, right}, kYoungLeaves);
    mesh.Sheet({left, right, crown + Around(turns, 3.3F, -0.8F)}, kLeaves);
  }
}

void BuildAcacia(MeshBuilder& mesh) {
  AddTrunk(mesh, 4.5F);
  mesh.Lump({0, 4.9, 0}, {3.5, 0.9, 3.5}, 0x7d9440);
}

void BuildDeadTree(MeshBuilder& mesh) {
  mesh.Rod({0, -0.6, 0}, {0.2, 5.5, 0}, 0.5F, 0.05F, 0x6f6153);
  for (int i = 0; i < 4; ++i) {
    mesh.Rod({0, 1.8F + 0.6F * i, 0}, Around(0.38F * i, 1.8F, 3.6F + 0.6F * i),
             0.2F, 0, 0x6f6153, 3);
  }
}

void BuildBerryBush(MeshBuilder& mesh) {
  mesh.Lump({0, 0.6, 0}, {1.2, 0.95, 1.2}, 0x3f7a3a);
  if (!mesh.detailed()) return;
  for (int i = 0; i < 9; ++i) {
    const vec3 at =
        i < 6 ? Around(i / 6.0F, 1.08F, 0.85F) : Around(i / 3.0F, 0.5F, 1.3F);
    mesh.Rod(at, at + vec3(0, 0.3, 0), 0.22F, 0.1F, 0xd8304a);
  }
}

void AddOutcrop(MeshBuilder& mesh, Paint paint) {
  mesh.Lump({-0.3, 0.6, -0.3}, {2.2, 2.2, 2}, paint);
  for (int i = 0; i < 3; ++i)
    mesh.Lump(Around(0.1F + 0.3F * i, 1.9F, 0.2F), vec3(1.3F - 0.15F * i),
              paint);
}

void BuildStoneMine(MeshBuilder& mesh) {
  AddOutcrop(mesh, 0xc2c0ba);
  mesh.Box({-1.5, -0.3, 1.8}, {0.7, 0.5}, 1.2F, 0xe4e1d8);
  mesh.Box({-2.3, -0.3, 0.7}, {0.5, 0.5}, 1, 0xe4e1d8);
}

void BuildMetalMine(MeshBuilder& mesh) {
  AddOutcrop(mesh, 0x5f5a5c);
  for (int i = 0; i < 6; ++i) {
    mesh.Rod(Around(i / 6.0F, 1.1F, 0.8F),
             Around(i / 6.0F, 2.1F, 2.3F + 0.7F * (i % 2)), 0.55F, 0.1F,
             hue::kGold);
  }
}

void BuildBoulder(MeshBuilder& mesh) {
  mesh.Lump({0, 0.4, 0}, {1.6, 1.4, 1.4}, 0x928e87);
  mesh.Lump({1.1, 0.1, 0.8}, {0.6, 0.55, 0.6}, hue::kDarkStone);
}

void BuildBush(MeshBuilder& mesh) {
  mesh.Lump({0, 0.35, 0}, {0.95, 0.75, 0.95}, 0x55883a);
  if (mesh.detailed())
    mesh.Lump({0.7, 0.2, 0.35}, {0.6, 0.5, 0.6}, kYoungLeaves);
}

void BuildGrass(MeshBuilder& mesh) {
  const int blades = mesh.detailed() ? 6 : 2;
  for (int i = 0; i < blades; ++i) {
    const float turns = static_cast<float>(i) / blades;
    mesh.Rod(Around(turns, 0.2F, -0.1F),
             Around(turns, 0.55F, 0.65F + 0.25F * (i % 2)), 0.16F, 0, 0x93b552,
             3);
  }
}

void BuildFlowers(MeshBuilder& mesh) {
  constexpr std::array<Paint, 5> kPetals = {0xfff6ee, 0xf7d23e, 0xe87ab4,
                                            0xfff6ee, 0xa88ae8};
  for (size_t i = 0; i < kPetals.size(); ++i) {
    const vec3 head = Around(i / 5.0F, 0.5F, 0.35F + 0.15F * (i % 2));
    mesh.Rod(head * vec3(0.7, 0, 0.7), head, 0.04F, 0.03F, kLeaves, 3);
    mesh.Rod(head, head + vec3(0, 0.1, 0), 0.19F, 0, kPetals[i], 5);
  }
}

void BuildStones(MeshBuilder& mesh) {
  for (int i = 0; i < (mesh.detailed() ? 3 : 1); ++i) {
    mesh.Lump(Around(i / 3.0F, 0.42F, 0.05F), vec3(0.4F - 0.08F * i),
              hue::kStone);
  }
}

constexpr auto kNatureRecipes = std::to_array<ShapeRecipe>({
    {"tree", Fit::kPlant, {1, 1}, BuildBroadleaf},
    {"pine", Fit::kPlant, {1, 1}, BuildPine},
    {"cypress", Fit::kPlant, {1, 1}, BuildCypress},
    {"palm", Fit::kPlant, {1, 1}, BuildPalm},
    {"acacia", Fit::kPlant, {1, 1}, BuildAcacia},
    {"dead_tree", Fit::kPlant, {1, 1}, BuildDeadTree},
    {"berry_bush", Fit::kPlant, {0.9, 0.9}, BuildBerryBush},
    {"stone_mine", Fit::kRock, {3, 3}, BuildStoneMine},
    {"metal_mine", Fit::kRock, {3, 3}, BuildMetalMine},
    {"boulder", Fit::kRock, {1.6, 1.6}, BuildBoulder},
    {"bush", Fit::kLitter, {0.9, 0.9}, BuildBush},
    {"grass", Fit::kLitter, {0.6, 0.6}, BuildGrass},
    {"flowers", Fit::kLitter, {0.6, 0.6}, BuildFlowers},
    {"stones", Fit::kLitter, {0.6, 0.6}, BuildStones},
});

}  // namespace

std::span<const ShapeRecipe> NatureRecipes() { return kNatureRecipes; }

}  // namespace retake::gui
