#include "common/picture/annotations.h"

namespace retake::picture {
namespace {

constexpr Rgb kNewRouteColour = FromHex(0xffb020);
constexpr Rgb kSelectionColour = FromHex(0x7dffb0);

// Lengths are in pixels.
struct RouteStyle {
  Ink ink;
  float radius;
  bool dashed;
};

// Short pieces keep each shape's bounding box small, and make the dashes.
void StrokeRoute(const Pen& pen, const Viewport& viewport, const Route& route,
                 const RouteStyle& style) {
  constexpr float kPiece = 2;
  constexpr float kDashPeriod = 14;
  constexpr float kMostPieces = 4096;
  float travelled = 0;
  for (size_t i = 1; i < route.size(); ++i) {
    const Vec from = viewport.ToPixels(route[i - 1]);
    const Vec leg = viewport.ToPixels(route[i]) - from;
    const float pieces =
        Bounded(std::ceil(Length(leg) / kPiece), 0, kMostPieces);
    for (int piece = 0; piece < static_cast<int>(pieces); ++piece) {
      const Vec step = leg * (1 / pieces);
      const Vec start = from + step * static_cast<float>(piece);
      if (!style.dashed || std::fmod(travelled, kDashPeriod) < kDashPeriod / 2)
        pen.Line(start, start + step, style.radius, style.ink);
      travelled += Length(step);
    }
  }
  if (!route.empty())
    pen.Disc(viewport.ToPixels(route.back()), style.radius + 3, style.ink);
}

void StrokeRing(const Pen& pen, Vec centre, float radius, const Ink& ink) {
  pen.Fill(
      centre, radius + 1, ink,
      [&](Vec point) { return std::abs(Length(point - centre) - radius) - 1; },
      [&](Vec /*point*/) { return ink.colour; });
}

}  // namespace

void PaintAnnotations(const Annotations& annotations, const Viewport& viewport,
                      Canvas& canvas) {
  const Pen pen(canvas, {}, {0, 1}, 1);
  const float radius = std::max(static_cast<float>(canvas.size()) / 900, 0.6F);
  const auto stroke = [&](const std::vector<Route>& routes, Rgb colour,
                          bool dashed) {
    for (const Route& route : routes)
      StrokeRoute(pen, viewport, route, {{kOutline, 0.3F}, radius + 1, dashed});
    for (const Route& route : routes)
      StrokeRoute(pen, viewport, route, {{colour}, radius, dashed});
  };
  stroke(annotations.old_routes, kWhite, true);
  stroke(annotations.new_routes, kNewRouteColour, false);

  const float ring = std::max(1.5F * viewport.pixels_per_metre, 6.0F);
  for (const Vec place : annotations.selection) {
    StrokeRing(pen, viewport.ToPixels(place), ring, {kOutline, 0.6F, 1, 1});
    StrokeRing(pen, viewport.ToPixels(place), ring, {kSelectionColour});
  }
}

}  // namespace retake::picture
