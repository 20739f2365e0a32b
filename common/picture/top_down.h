#ifndef COMMON_PICTURE_TOP_DOWN_H_
#define COMMON_PICTURE_TOP_DOWN_H_

#include <optional>

#include "absl/status/statusor.h"
#include "common/picture/annotations.h"
#include "common/picture/image.h"
#include "retake/v1/snapshot.pb.h"

namespace retake {

inline constexpr int kMinPictureSize = 64;
inline constexpr int kMaxPictureSize = 4096;

// A square part of the map, in metres.
struct PictureCrop {
  double centre_x = 0;
  double centre_z = 0;
  double width = 0;
};

struct PictureOptions {
  // Pixels along each side.
  int size = 1024;
  // The whole map if absent.
  std::optional<PictureCrop> crop;
  picture::Annotations annotations = {};
};

// Draws a scene from above, with north (+z) up. Refuses options that are out of
// range, and a scene whose terrain does not match its size.
absl::StatusOr<Image> DrawTopDown(const v1::Scene& scene,
                                  const PictureOptions& options);

}  // namespace retake

#endif  // COMMON_PICTURE_TOP_DOWN_H_
