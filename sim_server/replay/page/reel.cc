#include "sim_server/replay/page/reel.h"

#include <webp/encode.h>

#include <algorithm>
#include <cstdint>

#include "absl/strings/escaping.h"
#include "common/status.h"
#include "sim_server/replay/clip/pixels.h"

namespace retake {
namespace {

constexpr float kWebpQuality = 80;
// From 0, the quickest, to 6, the smallest.
constexpr int kWebpEffort = 2;

int AppendWebpBytes(const uint8_t* bytes, size_t count,
                    const WebPPicture* picture) {
  static_cast<std::string*>(picture->custom_ptr)
      ->append(reinterpret_cast<const char*>(bytes), count);
  return 1;
}

// Transparent where it looks like `under`, unless that is null.
absl::StatusOr<std::string> WebpInBase64(const Image& image,
                                         const Image* under) {
  std::vector<uint8_t> rgba(4 * PixelCount(image));
  for (size_t pixel = 0; pixel < PixelCount(image); ++pixel) {
    std::copy_n(&image.rgb[3 * pixel], 3, &rgba[4 * pixel]);
    const bool seen = under == nullptr || PixelDiffers(*under, image, pixel);
    rgba[4 * pixel + 3] = seen ? UINT8_MAX : 0;
  }
  WebPConfig config;
  WebPPicture picture;
  if (WebPConfigPreset(&config, WEBP_PRESET_DRAWING, kWebpQuality) == 0 ||
      WebPPictureInit(&picture) == 0) {
    return Internal("libwebp is not the version that this was built with");
  }
  config.method = kWebpEffort;
  config.alpha_filtering = 0;
  std::string bytes;
  picture.width = image.width;
  picture.height = image.height;
  picture.writer = AppendWebpBytes;
  picture.custom_ptr = &bytes;
  const bool encoded =
      WebPPictureImportRGBA(&picture, rgba.data(), 4 * image.width) != 0 &&
      WebPEncode(&config, &picture) != 0;
  WebPPictureFree(&picture);
  if (!encoded) return Internal("cannot encode a picture as WebP");
  return absl::Base64Escape(bytes);
}

}  // namespace

absl::Status Reel::Add(const Image& picture) {
  const bool whole = NeedsNewKey(backdrop_, picture);
  ASSIGN_OR_RETURN(const std::string encoded,
                   WebpInBase64(picture, whole ? nullptr : &backdrop_));
  if (whole) {
    backdrop_ = picture;
    backdrops_.push_back(encoded);
  }
  frames_.push_back(
      {{"backdrop", backdrops_.size() - 1}, {"sheet", whole ? "" : encoded}});
  return absl::OkStatus();
}

JsonValue Reel::ToValue() const {
  return {{"backdrops", backdrops_}, {"frames", frames_}};
}

}  // namespace retake
