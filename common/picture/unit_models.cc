#include <array>

#include "common/picture/figure.h"

// Units ignore the scene's light, so that they stand out at night too. From far
// away their outlines tell them apart; close up they also carry their gear.
namespace retake::picture {
namespace {

constexpr Rgb kSteel = FromHex(0xe4e8ee);
constexpr Rgb kShaft = FromHex(0x6a4622);

using Silhouette = void (*)(const Pen&, const Ink&);

void RoundSilhouette(const Pen& pen, const Ink& ink) {
  pen.Disc({}, 0.85F, ink);
}

void SquareSilhouette(const Pen& pen, const Ink& ink) {
  Ink rounded = ink;
  rounded.spread += 0.3F * pen.scale();
  pen.Polygon(
      {{-0.52F, -0.48F}, {0.52F, -0.48F}, {0.52F, 0.48F}, {-0.52F, 0.48F}},
      rounded);
}

void ArrowSilhouette(const Pen& pen, const Ink& ink) {
  pen.Polygon({{0, 1.2F}, {1, -0.68F}, {-1, -0.68F}}, ink);
}

void LongSilhouette(const Pen& pen, const Ink& ink) {
  pen.Line({0, -0.62F}, {0, 0.62F}, 0.56F, ink);
}

// The pale rim goes under every unit, so a crowd gets one rim around it all.
template <Silhouette kSilhouette>
void DrawRim(const Figure& figure) {
  figure.pen.Disc(figure.ShadowOf(0.3F), 1, {kOutline, 0.3F, 2.5F, 1});
  kSilhouette(figure.pen, {kWhite, 0.85F, 1, 1.4F});
}

template <Silhouette kSilhouette>
void DrawBody(const Figure& figure) {
  kSilhouette(figure.pen, {figure.team * 0.3F, 1, 1, 0.55F});
  kSilhouette(figure.pen, {figure.team * 1.08F, 1, 1, -0.3F});
}

void DrawHead(const Figure& figure, Vec place, float radius, Rgb colour) {
  figure.pen.Disc(place, radius, {kOutline, 0.55F, 1, 0.6F});
  figure.pen.Disc(place, radius, {colour});
}

void DrawPole(const Figure& figure, Vec from, Vec to, Rgb colour) {
  figure.pen.Line(from, to, 0.065F, {kOutline, 0.5F, 1, 0.5F});
  figure.pen.Line(from, to, 0.065F, {colour});
}

void DrawWorker(const Figure& figure) {
  DrawBody<RoundSilhouette>(figure);
  if (figure.detailed()) {
    DrawPole(figure, {0.66F, -0.1F}, {0.66F, 1.15F}, kShaft);
    DrawPole(figure, {0.36F, 1.1F}, {0.96F, 1.1F}, kSteel);
  }
  DrawHead(figure, {}, figure.detailed() ? 0.4F : 0.26F, FromHex(0xf4dc96));
}

void DrawSpearman(const Figure& figure) {
  DrawBody<SquareSilhouette>(figure);
  if (!figure.detailed()) return;
  DrawPole(figure, {0.56F, -0.7F}, {0.56F, 1.5F}, kShaft);
  DrawPole(figure, {0.56F, 1.5F}, {0.56F, 1.85F}, kSteel);
  figure.pen.Line({-0.66F, 0.72F}, {0.12F, 0.82F}, 0.15F, {FromHex(0xe2b850)});
  DrawHead(figure, {}, 0.32F, kSteel);
}

void DrawArcher(const Figure& figure) {
  DrawBody<ArrowSilhouette>(figure);
  if (!figure.detailed()) return;
  for (const float side : {-1.0F, 1.0F}) {
    DrawPole(figure, {side * 0.9F, 0.55F}, {side * 0.5F, 1}, kShaft);
    DrawPole(figure, {side * 0.5F, 1}, {0, 1.15F}, kShaft);
  }
  DrawHead(figure, {0, -0.08F}, 0.28F, FromHex(0xf0d0a8));
}

void DrawCavalry(const Figure& figure) {
  DrawBody<LongSilhouette>(figure);
  if (!figure.detailed()) return;
  const Ink horse = {FromHex(0x7a5030)};
  figure.pen.Line({0, 0.6F}, {0, 1.35F}, 0.2F, horse);
  figure.pen.Line({0, -1}, {0, -1.45F}, 0.08F, horse);
  DrawHead(figure, {0, -0.05F}, 0.26F, kSteel);
}

constexpr auto kUnitModels = std::to_array<Model>({
    {"", Layer::kUnits, 0.9F, 2.6F, DrawRim<RoundSilhouette>,
     DrawBody<RoundSilhouette>},
    {"worker", Layer::kUnits, 0.9F, 2.8F, DrawRim<RoundSilhouette>, DrawWorker},
    {"spearman", Layer::kUnits, 0.9F, 2.8F, DrawRim<SquareSilhouette>,
     DrawSpearman},
    {"archer", Layer::kUnits, 0.9F, 3, DrawRim<ArrowSilhouette>, DrawArcher},
    {"cavalry", Layer::kUnits, 1.2F, 3.5F, DrawRim<LongSilhouette>,
     DrawCavalry},
});

}  // namespace

std::span<const Model> UnitModels() { return kUnitModels; }

}  // namespace retake::picture
