#ifndef COMMON_PICTURE_ANNOTATIONS_H_
#define COMMON_PICTURE_ANNOTATIONS_H_

#include <vector>

#include "common/picture/canvas.h"
#include "common/picture/geometry.h"

namespace retake::picture {

// Places in metres, in the order in which they were visited.
using Route = std::vector<Vec>;

// What is drawn over a scene to explain it.
struct Annotations {
  // White and dashed.
  std::vector<Route> old_routes;
  // Orange and solid.
  std::vector<Route> new_routes;
  // Places to ring, in metres.
  std::vector<Vec> selection;
};

void PaintAnnotations(const Annotations& annotations, const Viewport& viewport,
                      Canvas& canvas);

}  // namespace retake::picture

#endif  // COMMON_PICTURE_ANNOTATIONS_H_
