#include "common/picture/canvas.h"

#include "absl/container/inlined_vector.h"

namespace retake::picture {
namespace {

// Shapes up to this size are bounded by the number of objects alone.
constexpr int kSmallShapePixels = 256;
constexpr int64_t kMaxLayersOfPaint = 32;
constexpr int64_t kLeastPaintedPixels = 64 << 20;

auto Flat(const Ink& ink) {
  return [&ink](Vec /*point*/) { return ink.colour; };
}

}  // namespace

Canvas::Canvas(int size)
    : image_{size, size, std::vector<uint8_t>(size_t{3} * size * size)},
      large_pixels_left_(kLeastPaintedPixels +
                         kMaxLayersOfPaint * size * size) {}

bool Canvas::Afford(int pixels) {
  if (pixels > kSmallShapePixels) large_pixels_left_ -= pixels;
  return pixels > 0 && !overdrawn();
}

std::pair<int, int> Pen::Span(float middle, float margin) const {
  const auto size = static_cast<float>(canvas_->size());
  return {static_cast<int>(Bounded(middle - margin + 0.5F, 0, size)),
          static_cast<int>(Bounded(middle + margin + 0.5F, 0, size))};
}

void Pen::Disc(Vec centre, float radius, const Ink& ink) const {
  Fill(
      centre, radius, ink,
      [&](Vec point) { return Length(point - centre) - radius; }, Flat(ink));
}

void Pen::Box(Vec centre, Vec half_size, const Ink& ink) const {
  Fill(
      centre, Length(half_size) + ink.spread / scale_, ink,
      [&](Vec point) { return DistanceToBox(point - centre, half_size); },
      Flat(ink));
}

void Pen::Line(Vec from, Vec to, float radius, const Ink& ink) const {
  const Vec run = to - from;
  const float inverse_square = 1 / std::max(Dot(run, run), 1e-9F);
  const auto distance = [&](Vec point) {
    const float along = Saturate(Dot(point - from, run) * inverse_square);
    return Length(point - from - run * along) - radius;
  };
  Fill(from + run * 0.5F, Length(run) / 2 + radius, ink, distance, Flat(ink));
}

void Pen::Polygon(std::initializer_list<Vec> corners, const Ink& ink) const {
  Vec centre;
  for (const Vec corner : corners) {
    centre = centre + corner * (1 / static_cast<float>(corners.size()));
  }
  struct Edge {
    Vec start;
    Vec outwards;
  };
  absl::InlinedVector<Edge, 8> edges;
  float reach = 0;
  Vec previous = *std::prev(corners.end());
  for (const Vec corner : corners) {
    reach = std::max(reach, Length(corner - centre));
    const Vec across = {corner.y - previous.y, previous.x - corner.x};
    if (const float length = Length(across); length > 1e-4F) {
      const float side = Dot(across, corner - centre) < 0 ? -1 : 1;
      edges.push_back({corner, across * (side / length)});
    }
    previous = corner;
  }
  const auto distance = [&](Vec point) {
    // The circle blunts the spikes that swelling makes of sharp corners.
    float greatest = Length(point - centre) - reach;
    for (const Edge& edge : edges) {
      greatest = std::max(greatest, Dot(point - edge.start, edge.outwards));
    }
    return greatest;
  };
  Fill(centre, reach, ink, distance, Flat(ink));
}

}  // namespace retake::picture
