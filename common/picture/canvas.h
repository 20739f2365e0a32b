#ifndef COMMON_PICTURE_CANVAS_H_
#define COMMON_PICTURE_CANVAS_H_

#include <cstdint>
#include <initializer_list>
#include <utility>

#include "common/picture/geometry.h"
#include "common/picture/image.h"
#include "common/picture/rgb.h"

namespace retake::picture {

// A square image to paint on. Rows count from the bottom, as places do.
class Canvas {
 public:
  explicit Canvas(int size);

  int size() const { return image_.width; }
  Image TakeImage() && { return std::move(image_); }

  void Blend(int column, int row, Rgb colour, float opacity) {
    uint8_t* pixel = &image_.rgb[3 * ((size() - 1 - row) * size() + column)];
    for (const float channel : {colour.r, colour.g, colour.b}) {
      *pixel = static_cast<uint8_t>(*pixel * (1 - opacity) +
                                    Saturate(channel) * 255 * opacity + 0.499F);
      ++pixel;
    }
  }

  // Whether a shape of this many pixels may be drawn. A scene of countless huge
  // objects would otherwise take hours.
  bool Afford(int pixels);
  bool overdrawn() const { return large_pixels_left_ < 0; }

 private:
  Image image_;
  int64_t large_pixels_left_;
};

// How a shape is filled. Widths are in pixels.
struct Ink {
  Rgb colour;
  float opacity = 1;
  // Width over which the edge fades.
  float softness = 1;
  // How far the shape is swollen on every side.
  float spread = 0;
};

// Draws anti-aliased shapes in the coordinates of one object: y runs forwards,
// x to its right, and a unit is `scale` pixels.
class Pen {
 public:
  Pen(Canvas& canvas, Vec origin, Vec forward, float scale)
      : canvas_(&canvas), origin_(origin), forward_(forward), scale_(scale) {}

  float scale() const { return scale_; }
  // Turn directions between the map and the object.
  Vec ToLocal(Vec direction) const {
    return {Dot(direction, right()), Dot(direction, forward_)};
  }
  Vec ToMap(Vec direction) const {
    return right() * direction.x + forward_ * direction.y;
  }

  void Disc(Vec centre, float radius, const Ink& ink) const;
  void Box(Vec centre, Vec half_size, const Ink& ink) const;
  // With round ends.
  void Line(Vec from, Vec to, float radius, const Ink& ink) const;
  // Convex, with its corners in either order.
  void Polygon(std::initializer_list<Vec> corners, const Ink& ink) const;

  // Fills a shape that lies within `reach` of `centre`. `distance` gives a
  // point's distance to the shape, negative inside, and `colour` its colour.
  template <typename Distance, typename Colour>
  void Fill(Vec centre, float reach, const Ink& ink, const Distance& distance,
            const Colour& colour) const {
    const Vec middle = origin_ + ToMap(centre) * scale_;
    const float margin = reach * scale_ + ink.spread + ink.softness / 2;
    const auto [left, right] = Span(middle.x, margin);
    const auto [bottom, top] = Span(middle.y, margin);
    if (!canvas_->Afford((right - left) * (top - bottom))) return;
    for (int row = bottom; row < top; ++row) {
      for (int column = left; column < right; ++column) {
        const Vec point =
            ToLocal(Vec{column + 0.5F, row + 0.5F} - origin_) * (1 / scale_);
        const float cover =
            0.5F - (distance(point) * scale_ - ink.spread) / ink.softness;
        if (cover > 0) {
          canvas_->Blend(column, row, colour(point),
                         Saturate(cover) * ink.opacity);
        }
      }
    }
  }

 private:
  Vec right() const { return {forward_.y, -forward_.x}; }
  // The pixels [first, second) whose centres lie within `margin` of `middle`.
  std::pair<int, int> Span(float middle, float margin) const;

  Canvas* canvas_;
  Vec origin_;
  Vec forward_;
  float scale_;
};

inline float DistanceToBox(Vec point, Vec half_size) {
  return std::max(std::abs(point.x) - half_size.x,
                  std::abs(point.y) - half_size.y);
}

}  // namespace retake::picture

#endif  // COMMON_PICTURE_CANVAS_H_
