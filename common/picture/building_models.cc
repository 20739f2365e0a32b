#include <array>

#include "common/picture/figure.h"

namespace retake::picture {
namespace {

constexpr Rgb kMasonry = FromHex(0xd8d0bc);
constexpr Rgb kTimber = FromHex(0x96683a);
constexpr Ink kEaveInk = {kOutline, 0.7F, 1, 0.8F};

// The place that lies these shares of the way to the footprint's edges.
Vec OnPlot(const Figure& figure, float across, float forwards) {
  return {figure.half_size.x * across, figure.half_size.y * forwards};
}

float ShorterSide(Vec half_size) { return std::min(half_size.x, half_size.y); }

void DrawBlockShadow(const Figure& figure, Vec centre, Vec half_size,
                     float height) {
  const Vec shift = figure.ShadowOf(height);
  const Vec far = {std::copysign(half_size.x, shift.x),
                   std::copysign(half_size.y, shift.y)};
  const Vec side = {far.x, -far.y};
  figure.pen.Polygon(
      {centre - far, centre + side, centre + side + shift, centre + far + shift,
       centre - side + shift, centre - side},
      kShadowInk);
}

template <int kHeightDecimetres>
void DrawBuildingShadow(const Figure& figure) {
  DrawBlockShadow(figure, {}, figure.half_size,
                  kHeightDecimetres * 0.1F / figure.metres);
}

// A hipped roof in the owner's colour, with its ridge along the longer side.
void DrawRoof(const Figure& figure, Vec centre, Vec half_size) {
  const Pen& pen = figure.pen;
  const Rgb tiles = Mix(figure.team, kMasonry, 0.08F);
  const float course = std::max(0.7F / figure.metres, 4 / pen.scale());
  const auto colour = [&](Vec point) {
    const Vec at = point - centre;
    const float to_side = half_size.x - std::abs(at.x);
    const float to_end = half_size.y - std::abs(at.y);
    const auto slope = [&](float along) {
      return 0.6F * std::clamp(along * pen.scale() * 2, -1.0F, 1.0F);
    };
    const Rgb lit = Mix(figure.Lit(tiles, {0, slope(at.y)}),
                        figure.Lit(tiles, {slope(at.x), 0}),
                        Saturate(0.5F + (to_end - to_side) * pen.scale()));
    const float courses =
        std::sin(std::min(to_side, to_end) / course * kFullTurn);
    return lit * (1.06F + 0.045F * courses);
  };
  pen.Box(centre, half_size, kEaveInk);
  pen.Fill(
      centre, Length(half_size), {},
      [&](Vec point) { return DistanceToBox(point - centre, half_size); },
      colour);
  if (ShorterSide(half_size) * pen.scale() < 4) return;
  const float inset = ShorterSide(half_size);
  const Vec ridge = half_size - Vec{inset, inset};
  pen.Line(centre - ridge, centre + ridge, 0.12F / figure.metres,
           {figure.Lit(Mix(tiles, kWhite, 0.5F)), 0.8F});
}

void DrawYard(const Figure& figure, Rgb paving) {
  figure.pen.Box({}, figure.half_size, kEaveInk);
  figure.pen.Box({}, figure.half_size, {figure.Lit(paving)});
}

void DrawRaisedRoof(const Figure& figure, Vec centre, Vec half_size) {
  DrawBlockShadow(figure, centre, half_size, 0.09F);
  DrawRoof(figure, centre, half_size);
}

void DrawPlainBuilding(const Figure& figure) {
  DrawRoof(figure, {}, figure.half_size);
}

void DrawHouse(const Figure& figure) {
  if (!figure.detailed()) return DrawPlainBuilding(figure);
  DrawYard(figure, FromHex(0xbca678));
  DrawRoof(figure, OnPlot(figure, -0.45F, 0.4F), OnPlot(figure, 0.55F, 0.6F));
  DrawRoof(figure, OnPlot(figure, 0, -0.32F), OnPlot(figure, 1, 0.68F));
  const float chimney = 0.11F * ShorterSide(figure.half_size);
  figure.pen.Box(OnPlot(figure, 0.4F, -0.55F), {chimney, chimney}, kEaveInk);
  figure.pen.Box(OnPlot(figure, 0.4F, -0.55F), {chimney, chimney},
                 {figure.Lit(kMasonry)});
}

// Three wings around a drill yard that opens forwards.
void DrawBarracks(const Figure& figure) {
  DrawYard(figure, FromHex(0xc8b080));
  for (const float side : {-0.7F, 0.7F}) {
    DrawRaisedRoof(figure, OnPlot(figure, side, 0.2F),
                   OnPlot(figure, 0.3F, 0.8F));
  }
  DrawRaisedRoof(figure, OnPlot(figure, 0, -0.58F), OnPlot(figure, 1, 0.42F));
}

void DrawTownCentre(const Figure& figure) {
  DrawYard(figure, kMasonry);
  DrawRaisedRoof(figure, {}, OnPlot(figure, 0.86F, 0.36F));
  DrawRaisedRoof(figure, {}, OnPlot(figure, 0.36F, 0.86F));
  for (const float across : {-0.76F, 0.76F}) {
    for (const float forwards : {-0.76F, 0.76F}) {
      DrawRaisedRoof(figure, OnPlot(figure, across, forwards),
                     OnPlot(figure, 0.24F, 0.24F));
    }
  }
  const float dome = 0.34F * ShorterSide(figure.half_size);
  figure.pen.Disc(figure.ShadowOf(0.1F), dome, kShadowInk);
  figure.pen.Disc({}, dome, kEaveInk);
  figure.Dome({}, dome, FromHex(0xf4dc96));
}

void DrawStorehouse(const Figure& figure) {
  DrawYard(figure, FromHex(0xb09868));
  const float log = 0.1F * ShorterSide(figure.half_size);
  for (const float row : {0.34F, 0.56F, 0.78F}) {
    const Vec from = OnPlot(figure, -0.75F, row);
    const Vec to = OnPlot(figure, 0.05F, row);
    figure.pen.Line(from, to, log, {kOutline, 0.5F, 1, 0.5F});
    figure.pen.Line(from, to, log, {figure.Lit(kTimber)});
  }
  figure.pen.Box(OnPlot(figure, 0.58F, 0.56F), {log * 2.4F, log * 2.4F},
                 {figure.Lit(kMasonry)});
  DrawRaisedRoof(figure, OnPlot(figure, 0, -0.44F), OnPlot(figure, 1, 0.56F));
}

void DrawFarmFence(const Figure& figure) {
  figure.pen.Box({}, figure.half_size,
                 {figure.team, 1, 1, 1 + 0.02F * figure.pen.scale()});
}

void DrawFarm(const Figure& figure) {
  const float furrow =
      std::max(1.6F / figure.metres, 3.5F / figure.pen.scale());
  figure.pen.Fill(
      {}, Length(figure.half_size), {},
      [&](Vec point) { return DistanceToBox(point, figure.half_size); },
      [&](Vec point) {
        const float crop = std::sin(point.x / furrow * kFullTurn);
        return figure.Lit(
            Mix(FromHex(0x96743c), FromHex(0xd8bc58), Ramp(-1.1F, 0.5F, crop)));
      });
}

void DrawTower(const Figure& figure) {
  DrawYard(figure, kMasonry * 0.8F);
  for (const float across : {-0.78F, 0.0F, 0.78F}) {
    for (const float forwards : {-0.78F, 0.0F, 0.78F}) {
      figure.pen.Box(OnPlot(figure, across, forwards),
                     OnPlot(figure, 0.22F, 0.22F),
                     {figure.Lit(kMasonry * 1.1F)});
    }
  }
  const float roof = 0.68F * ShorterSide(figure.half_size);
  figure.pen.Disc({}, roof, kEaveInk);
  figure.Dome({}, roof, figure.team);
}

void DrawWall(const Figure& figure) {
  const bool sideways = figure.half_size.x >= figure.half_size.y;
  const float merlon = std::max(1.8F / figure.metres, 4 / figure.pen.scale());
  figure.pen.Box({}, figure.half_size, kEaveInk);
  figure.pen.Fill(
      {}, Length(figure.half_size), {},
      [&](Vec point) { return DistanceToBox(point, figure.half_size); },
      [&](Vec point) {
        const float along = sideways ? point.x : point.y;
        const float gap = std::sin(along / merlon * kFullTurn);
        return figure.Lit(kMasonry * (1.03F - 0.22F * Ramp(0, 0.6F, gap)));
      });
  figure.pen.Box({},
                 sideways ? OnPlot(figure, 1, 0.4F) : OnPlot(figure, 0.4F, 1),
                 {figure.Lit(figure.team)});
}

constexpr auto kBuildingModels = std::to_array<Model>({
    {"", Layer::kBuildings, 1, 3, DrawBuildingShadow<25>, DrawPlainBuilding},
    {"house", Layer::kBuildings, 1, 3, DrawBuildingShadow<18>, DrawHouse},
    {"barracks", Layer::kBuildings, 1, 4.5F, DrawBuildingShadow<22>,
     DrawBarracks},
    {"town_centre", Layer::kBuildings, 1, 7, DrawBuildingShadow<30>,
     DrawTownCentre},
    {"storehouse", Layer::kBuildings, 1, 3.5F, DrawBuildingShadow<14>,
     DrawStorehouse},
    {"farm", Layer::kLow, 1, 3, DrawFarmFence, DrawFarm},
    {"tower", Layer::kBuildings, 1, 3, DrawBuildingShadow<40>, DrawTower},
    {"wall", Layer::kBuildings, 1, 2, DrawBuildingShadow<22>, DrawWall},
});

}  // namespace

std::span<const Model> BuildingModels() { return kBuildingModels; }

}  // namespace retake::picture
