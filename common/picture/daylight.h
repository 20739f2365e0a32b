#ifndef COMMON_PICTURE_DAYLIGHT_H_
#define COMMON_PICTURE_DAYLIGHT_H_

#include "common/picture/geometry.h"
#include "common/picture/rgb.h"
#include "retake/v1/snapshot.pb.h"

namespace retake::picture {

// A scene's light, tamed so that the map stays readable: night is only dusky,
// and the sun is never so low that all is shadow, nor so high that all is flat.
class Daylight {
 public:
  explicit Daylight(const v1::Overlay& overlay);

  // A unit direction on the map.
  Vec towards_sun() const { return towards_sun_; }
  // Metres of shadow for each metre of height.
  float shadow_length() const { return shadow_length_; }

  // The light on a surface that rises by `gradient`, of which the sun reaches
  // the share `sunlit`. Level ground at noon gets white.
  Rgb On(Vec gradient, float sunlit = 1) const {
    const float facing = (1 - Dot(gradient, towards_sun_) * shadow_length_) /
                         std::sqrt(1 + Dot(gradient, gradient));
    // Full strength on slopes that face the sun would make them garish.
    const float direct =
        std::clamp(facing, 0.0F, 1.0F) + 0.55F * Saturate(facing - 1);
    return ambient_ + sun_ * (direct * sunlit);
  }

 private:
  Vec towards_sun_;
  float shadow_length_;
  Rgb sun_;
  Rgb ambient_;
};

}  // namespace retake::picture

#endif  // COMMON_PICTURE_DAYLIGHT_H_
