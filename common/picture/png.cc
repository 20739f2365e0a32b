#include "common/picture/png.h"

#include <png.h>

#include "common/status.h"

namespace retake {

absl::StatusOr<std::string> EncodePng(const Image& image) {
  if (image.width < 1 || image.height < 1 ||
      image.rgb.size() != size_t{3} * image.width * image.height) {
    return BadInput("{} bytes do not make an image of {} by {} pixels",
                    image.rgb.size(), image.width, image.height);
  }
  png_image png = {};
  png.version = PNG_IMAGE_VERSION;
  png.width = image.width;
  png.height = image.height;
  png.format = PNG_FORMAT_RGB;
  png.flags = PNG_IMAGE_FLAG_FAST;

  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(png);
  std::string bytes(size, '\0');
  if (png_image_write_to_memory(&png, bytes.data(), &size,
                                /*convert_to_8_bit=*/0, image.rgb.data(),
                                /*row_stride=*/0, /*colormap=*/nullptr) == 0) {
    return Internal("cannot encode a PNG: {}", &png.message[0]);
  }
  bytes.resize(size);
  return bytes;
}

}  // namespace retake
