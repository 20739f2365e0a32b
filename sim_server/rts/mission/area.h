#ifndef SIM_SERVER_RTS_MISSION_AREA_H_
#define SIM_SERVER_RTS_MISSION_AREA_H_

#include <cstdint>
#include <cstdlib>

#include "retake/v1/mission.pb.h"
#include "sim_server/rts/geometry.h"

namespace retake::rts {

// A region in millimetres. Its border belongs to it.
struct Area {
  explicit Area(const v1::Region& region)
      : centre(PointAt(region.x(), region.z())),
        round(region.width() <= 0),
        reach(round ? PointAt(region.radius(), region.radius())
                    : Scaled(PointAt(region.width(), region.depth()), 1, 2)) {}

  bool Contains(Point place) const {
    if (round) return Within(place, centre, reach.x);
    return std::abs(place.x - centre.x) <= reach.x &&
           std::abs(place.z - centre.z) <= reach.z;
  }

  Point centre;
  bool round;
  // From the centre to the north-east corner of the box round it.
  Point reach;
};

}  // namespace retake::rts

#endif  // SIM_SERVER_RTS_MISSION_AREA_H_
