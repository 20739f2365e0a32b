#ifndef COMMON_PICTURE_IMAGE_H_
#define COMMON_PICTURE_IMAGE_H_

#include <cstdint>
#include <vector>

namespace retake {

struct Image {
  int width = 0;
  int height = 0;
  // Red, green and blue for each pixel, row by row from the top.
  std::vector<uint8_t> rgb;
};

}  // namespace retake

#endif  // COMMON_PICTURE_IMAGE_H_
