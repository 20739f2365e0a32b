#ifndef COMMON_PICTURE_SCALE_BAR_H_
#define COMMON_PICTURE_SCALE_BAR_H_

#include "common/picture/canvas.h"

namespace retake::picture {

// Draws a bar of a round length in the bottom left corner, unless the picture
// is too small to spare the room.
void PaintScaleBar(const Viewport& viewport, Canvas& canvas);

}  // namespace retake::picture

#endif  // COMMON_PICTURE_SCALE_BAR_H_
