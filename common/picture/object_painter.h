#ifndef COMMON_PICTURE_OBJECT_PAINTER_H_
#define COMMON_PICTURE_OBJECT_PAINTER_H_

#include "common/picture/canvas.h"
#include "common/picture/daylight.h"
#include "retake/v1/snapshot.pb.h"

namespace retake::picture {

// Draws a scene's objects, missiles and health bars over its terrain. The
// columns of its objects are of equal length.
void PaintObjects(const v1::Scene& scene, const Daylight& sky,
                  const Viewport& viewport, Canvas& canvas);

}  // namespace retake::picture

#endif  // COMMON_PICTURE_OBJECT_PAINTER_H_
