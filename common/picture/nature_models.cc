#include <array>

#include "common/picture/figure.h"

namespace retake::picture {
namespace {

// The `index`th of `count` places in a loose ring.
Vec InRing(const Figure& figure, int index, int count, float radius) {
  const float turns = (index + 0.5F * figure.Vary(10 + index)) / count;
  return Heading(turns + figure.Vary(0)) *
         (radius * (0.8F + 0.3F * figure.Vary(30 + index)));
}

void DrawNoShadow(const Figure& /*figure*/) {}

void DrawLowShadow(const Figure& figure) {
  figure.pen.Disc(figure.ShadowOf(0.22F), 0.9F, kShadowInk);
}

void DrawTreeShadow(const Figure& figure) {
  Ink ink = kShadowInk;
  ink.softness = 1 + figure.pen.scale() * 0.35F;
  figure.pen.Line(figure.ShadowOf(0.15F), figure.ShadowOf(0.7F), 0.88F, ink);
}

void DrawFoliage(const Figure& figure, Rgb leaves, float radius) {
  if (!figure.detailed()) {
    figure.pen.Disc({}, radius, {figure.Lit(leaves * 0.5F), 0.6F, 1, 0.3F});
    figure.Dome({}, radius * 0.95F, leaves);
    return;
  }
  constexpr int kLobes = 8;
  figure.pen.Disc({}, radius * 0.86F, {figure.Lit(leaves * 0.55F)});
  for (int i = 0; i < kLobes; ++i) {
    const Vec place = InRing(figure, i, kLobes, 0.62F);
    figure.Dome(place * radius, radius * (0.35F + 0.1F * figure.Vary(50 + i)),
                leaves * (0.86F - 0.16F * Dot(place, figure.ShadowOf(1))));
  }
  for (int i = 0; i < 3; ++i) {
    const Vec place = InRing(figure, i, 3, 0.26F) - figure.ShadowOf(0.05F);
    figure.Dome(place * radius, radius * 0.36F,
                leaves * (1.06F - 0.16F * Dot(place, figure.ShadowOf(1))));
  }
}

void DrawTree(const Figure& figure) {
  DrawFoliage(figure, Mix(FromHex(0x2c6a38), FromHex(0x5c8a34), figure.Vary(1)),
              0.85F + 0.3F * figure.Vary(2));
}

void DrawBush(const Figure& figure) {
  const Rgb leaves = Mix(FromHex(0x4c7c3c), FromHex(0x708c44), figure.Vary(1));
  const float radius = 0.75F + 0.25F * figure.Vary(2);
  // From afar, bushes must not pass for trees, which block the way.
  if (!figure.detailed()) return figure.Dome({}, radius, leaves * 1.1F);
  DrawFoliage(figure, leaves, radius);
}

void DrawBerryBush(const Figure& figure) {
  DrawFoliage(figure, FromHex(0x3c7a44), 1);
  const int berries = figure.detailed() ? 8 : 3;
  for (int i = 0; i < berries; ++i) {
    figure.Dome(InRing(figure, i, berries, i % 2 == 0 ? 0.62F : 0.34F),
                figure.detailed() ? 0.13F : 0.32F, FromHex(0xe0386c));
  }
}

// A rock with a flat top and sloping faces.
void DrawRock(const Figure& figure, Vec centre, float radius, Rgb stone,
              uint64_t variant) {
  constexpr int kFaces = 6;
  std::array<Vec, kFaces> faces;
  for (int i = 0; i < kFaces; ++i) {
    const float turn = (i + 0.6F * Chance(figure.id + variant, i)) / kFaces;
    faces[i] = Heading(turn) * (1.1F + 0.3F * Chance(figure.id + variant, ~i));
  }
  const auto nearest_face = [&](Vec point) {
    return *std::ranges::max_element(
        faces, {}, [&](Vec face) { return Dot(face, point - centre); });
  };
  const auto distance = [&](Vec point) {
    return Dot(nearest_face(point), point - centre) - radius;
  };
  const Rgb edge = figure.Lit(stone * 0.35F);
  figure.pen.Fill(centre, radius * 1.2F, {{}, 0.55F, 1, 0.6F}, distance,
                  [&](Vec /*point*/) { return edge; });
  figure.pen.Fill(centre, radius * 1.2F, {}, distance, [&](Vec point) {
    const float side =
        Saturate((distance(point) + radius * 0.5F) * figure.pen.scale());
    return figure.Lit(stone, nearest_face(point) * (0.6F * side));
  });
}

void DrawBoulder(const Figure& figure) {
  DrawRock(figure, {}, 1, FromHex(0x9a968c), 0);
}

void DrawOutcrop(const Figure& figure, Rgb stone) {
  constexpr int kRocks = 5;
  for (int i = 0; i < kRocks; ++i) {
    DrawRock(figure, InRing(figure, i, kRocks, 0.62F), 0.46F, stone * 0.92F, i);
  }
  DrawRock(figure, {}, 0.62F, stone, kRocks);
}

void DrawStoneMine(const Figure& figure) {
  DrawOutcrop(figure, FromHex(0xd2d0ca));
}

void DrawMetalMine(const Figure& figure) {
  DrawOutcrop(figure, FromHex(0x6a6058));
  const int nuggets = figure.detailed() ? 7 : 3;
  for (int i = 0; i < nuggets; ++i) {
    figure.Dome(InRing(figure, i, nuggets, i % 2 == 0 ? 0.3F : 0.68F),
                figure.detailed() ? 0.14F : 0.27F, FromHex(0xffcc33));
  }
}

void DrawStones(const Figure& figure) {
  for (int i = 0; i < 3; ++i) {
    const Vec place = InRing(figure, i, 3, 0.6F);
    const float radius = 0.22F + 0.2F * figure.Vary(50 + i);
    if (figure.detailed()) {
      DrawRock(figure, place, radius, FromHex(0xaaa59a), i);
    } else {
      figure.pen.Disc(place, radius, {figure.Lit(FromHex(0x9a958c)), 0.6F});
    }
  }
}

void DrawGrass(const Figure& figure) {
  const Rgb colour =
      figure.Lit(Mix(FromHex(0x54803a), FromHex(0x7e9440), figure.Vary(1)));
  if (!figure.detailed()) {
    figure.pen.Disc({}, 0.8F, {colour, 0.4F, 1.5F});
    return;
  }
  constexpr int kBlades = 7;
  for (int i = 0; i < kBlades; ++i) {
    const Vec tip = InRing(figure, i, kBlades, 0.9F);
    figure.pen.Line(tip * 0.2F, tip, 0.07F, {colour * 0.9F, 0.75F});
  }
}

void DrawFlowers(const Figure& figure) {
  constexpr std::array kPetals = {FromHex(0xfaf6ea), FromHex(0xf6d85a),
                                  FromHex(0xe8a6d0)};
  DrawGrass(figure);
  const Rgb petals = figure.Lit(kPetals[figure.id % kPetals.size()]);
  const int flowers = figure.detailed() ? 5 : 2;
  for (int i = 0; i < flowers; ++i) {
    figure.pen.Disc(InRing(figure, i, flowers, 0.6F), 0.15F,
                    {petals, figure.detailed() ? 1 : 0.55F});
  }
}

constexpr auto kNatureModels = std::to_array<Model>({
    {"boulder", Layer::kLow, 0.6F, 1.3F, DrawLowShadow, DrawBoulder},
    {"tree", Layer::kCanopy, 3, 2, DrawTreeShadow, DrawTree},
    {"berry_bush", Layer::kLow, 1.4F, 2.2F, DrawLowShadow, DrawBerryBush},
    {"stone_mine", Layer::kLow, 2, 3.5F, DrawLowShadow, DrawStoneMine},
    {"metal_mine", Layer::kLow, 2, 3.5F, DrawLowShadow, DrawMetalMine},
    {"bush", Layer::kGround, 1.1F, 0.7F, DrawLowShadow, DrawBush},
    {"grass", Layer::kGround, 0.9F, 0.6F, DrawNoShadow, DrawGrass},
    {"flowers", Layer::kGround, 0.9F, 0.6F, DrawNoShadow, DrawFlowers},
    {"stones", Layer::kGround, 0.9F, 0.6F, DrawNoShadow, DrawStones},
});

}  // namespace

std::span<const Model> NatureModels() { return kNatureModels; }

}  // namespace retake::picture
