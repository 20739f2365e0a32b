#ifndef COMMON_PICTURE_TERRAIN_PAINTER_H_
#define COMMON_PICTURE_TERRAIN_PAINTER_H_

#include "common/picture/canvas.h"
#include "common/picture/daylight.h"
#include "retake/v1/scenario.pb.h"

namespace retake::picture {

// Fills the canvas with land, water and lava. `terrain` has all its heights and
// ground.
void PaintTerrain(const v1::Terrain& terrain, const Daylight& sky,
                  const Viewport& viewport, Canvas& canvas);

}  // namespace retake::picture

#endif  // COMMON_PICTURE_TERRAIN_PAINTER_H_
