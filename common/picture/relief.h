#ifndef COMMON_PICTURE_RELIEF_H_
#define COMMON_PICTURE_RELIEF_H_

#include <array>
#include <vector>

#include "common/picture/daylight.h"
#include "retake/v1/scenario.pb.h"

namespace retake::picture {

// What shading needs to know about one place on the ground.
struct ReliefSample {
  enum Field {
    // Metres above the water's surface.
    kHeight,
    kRiseEast,
    kRiseNorth,
    // Metres below the edge of the shadow that the hills cast.
    kShadowDepth,
    // Metres above the surrounding land.
    kProminence,
    // Share of the surrounding land that is lava.
    kHeat,
    // From 0 on the map's lowest land to 1 on its highest.
    kAltitude,
    kFieldCount,
  };

  Vec gradient() const { return {values[kRiseEast], values[kRiseNorth]}; }
  float operator[](Field field) const { return values[field]; }

  // Padded to a whole number of vector registers.
  std::array<float, 8> values = {};
};

// A smooth surface through a terrain's corners, read one line at a time.
class Relief {
 public:
  // `terrain` has all its heights and ground.
  Relief(const v1::Terrain& terrain, const Daylight& sky);

  // Chooses the line that At reads. Places are metres, and on the map.
  void MoveToLine(float z);
  ReliefSample At(float x) const;

 private:
  int side_;
  std::array<std::vector<float>, ReliefSample::kFieldCount> corners_;
  std::vector<ReliefSample> line_;
};

}  // namespace retake::picture

#endif  // COMMON_PICTURE_RELIEF_H_
