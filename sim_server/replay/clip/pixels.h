#ifndef SIM_SERVER_REPLAY_CLIP_PIXELS_H_
#define SIM_SERVER_REPLAY_CLIP_PIXELS_H_

#include <algorithm>
#include <cstddef>
#include <cstdlib>

#include "common/picture/image.h"

namespace retake {

inline size_t PixelCount(const Image& image) { return image.rgb.size() / 3; }

// Whether the eye could tell a pixel of two images of one size apart.
inline bool PixelDiffers(const Image& a, const Image& b, size_t pixel) {
  constexpr int kUnseen = 5;
  const auto gap = [&](size_t at) { return std::abs(a.rgb[at] - b.rgb[at]); };
  return std::max({gap(3 * pixel), gap(3 * pixel + 1), gap(3 * pixel + 2)}) >
         kUnseen;
}

// Whether `next` is better stored whole than as changes to `key`.
inline bool NeedsNewKey(const Image& key, const Image& next) {
  if (key.rgb.size() != next.rgb.size()) return true;
  size_t changed = 0;
  for (size_t pixel = 0; pixel < PixelCount(next); ++pixel) {
    changed += PixelDiffers(key, next, pixel) ? 1 : 0;
  }
  return changed > PixelCount(next) / 3;
}

}  // namespace retake

#endif  // SIM_SERVER_REPLAY_CLIP_PIXELS_H_
