#ifndef SIM_SERVER_RTS_EXAMPLES_RIVER_VALLEY_H_
#define SIM_SERVER_RTS_EXAMPLES_RIVER_VALLEY_H_

#include <cstdint>

#include "retake/v1/scenario.pb.h"
#include "sim_server/rts/examples/generation.h"

// The land of the river-crossing example.
namespace retake::rts {

inline constexpr uint32_t kValleyTiles = 96;
inline constexpr Point kFord = Metres(192, 192);
inline constexpr Point kWestVillage = Metres(70, 200);
inline constexpr Point kEastVillage = Metres(318, 180);

// In millimetres above the water.
int32_t ValleyHeight(Point place);
v1::Ground ValleyGround(Point place);

// From 0 in the open to 1000 in the heart of a wood.
int32_t WoodDensity(Point place);

void ShapeValley(v1::Terrain& terrain);

}  // namespace retake::rts

#endif  // SIM_SERVER_RTS_EXAMPLES_RIVER_VALLEY_H_
