#ifndef COMMON_PICTURE_FIGURE_H_
#define COMMON_PICTURE_FIGURE_H_

#include <cstdint>
#include <span>
#include <string_view>

#include "common/picture/canvas.h"
#include "common/picture/daylight.h"
#include "common/picture/noise.h"

namespace retake::picture {

inline constexpr Ink kShadowInk = {FromHex(0x0c1626), 0.34F, 1.6F};

// One object, ready to draw. The pen's unit is half its longer side.
struct Figure {
  // A number in [0, 1) that is the same in every picture of this object.
  float Vary(uint64_t draw) const { return Chance(id, draw); }
  // Whether there are pixels enough for more than a plain shape.
  bool detailed() const { return pen.scale() >= 4.5F; }

  // `colour` on a surface that falls by `fall` for each unit.
  Rgb Lit(Rgb colour, Vec fall = {}) const {
    return colour * sky->On(pen.ToMap(fall) * -1);
  }
  // Where the shadow of a point `height` units up falls.
  Vec ShadowOf(float height) const {
    return pen.ToLocal(sky->towards_sun()) * (-height * sky->shadow_length());
  }
  // A shaded half ball.
  void Dome(Vec centre, float radius, Rgb colour) const {
    pen.Fill(
        centre, radius, {},
        [&](Vec point) { return Length(point - centre) - radius; },
        [&](Vec point) {
          return Lit(colour, (point - centre) * (0.8F / radius));
        });
  }

  Pen pen;
  const Daylight* sky;
  uint64_t id;
  // The owner's colour.
  Rgb team;
  // Half the footprint's width and depth. The greater is 1.
  Vec half_size;
  // Length of the pen's unit.
  float metres;
};

// Objects are drawn from the ground up, in this order.
enum class Layer { kGround, kLow, kBuildings, kCanopy, kUnits };

// How to draw one `look.model`.
struct Model {
  std::string_view name;
  Layer layer;
  // Half its longer side is at least this many metres, and this many pixels.
  float least_metres;
  float least_pixels;
  // Draws what lies under all objects of its layer, such as a shadow.
  void (*draw_under)(const Figure&);
  void (*draw)(const Figure&);
};

// The first of each list stands in for unknown models of its kind.
std::span<const Model> UnitModels();
std::span<const Model> BuildingModels();
std::span<const Model> NatureModels();

}  // namespace retake::picture

#endif  // COMMON_PICTURE_FIGURE_H_
