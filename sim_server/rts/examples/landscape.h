#ifndef SIM_SERVER_RTS_EXAMPLES_LANDSCAPE_H_
#define SIM_SERVER_RTS_EXAMPLES_LANDSCAPE_H_

#include <cstdint>
#include <span>
#include <string_view>

#include "retake/v1/scenario.pb.h"
#include "sim_server/rts/examples/generation.h"

namespace retake::rts {

// A round part of a landscape. Its ragged edge lies between `core` and `rim`.
struct Zone {
  Point centre;
  int32_t core;
  int32_t rim;
};

// A hill or, with a negative height, a hollow. A narrow edge is a cliff.
struct Relief {
  Zone zone;
  int32_t height;
};

// Country that looks the same after half a turn, and so is fair to two sides.
// Everything listed appears twice: as given, and opposite.
struct Landscape {
  int32_t tiles;
  std::span<const Relief> reliefs;
  std::span<const Zone> woods;
  // Level, with bare earth in the core and nothing that blocks within the rim.
  std::span<const Zone> settlements;
  // With nothing that blocks within the rim.
  std::span<const Zone> glades;
  // The bends of one road.
  std::span<const Point> road;

  Point Opposite(Point place) const {
    return Point{tiles * kTileMm, tiles * kTileMm} - place;
  }
};

// Shapes and paints the terrain, and adds what grows wild.
void LayOut(const Landscape& land, v1::Scenario& scenario);

// Adds an object and its twin opposite, which is player 2's if it is 1's.
void AddTwins(const Landscape& land, v1::Scenario& scenario,
              std::string_view template_name, uint32_t player, Point place,
              int32_t degrees);

}  // namespace retake::rts

#endif  // SIM_SERVER_RTS_EXAMPLES_LANDSCAPE_H_
