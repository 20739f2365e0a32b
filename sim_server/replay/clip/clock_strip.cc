#include "sim_server/replay/clip/clock_strip.h"

#include <gif_lib.h>

#include <algorithm>
#include <array>
#include <cstdint>

namespace retake {
namespace {

using StripColour = std::array<uint8_t, 3>;
constexpr StripColour kStripGround = {20, 22, 28};
constexpr StripColour kStripTrack = {58, 63, 76};
constexpr StripColour kStripBar = {255, 176, 46};
constexpr StripColour kStripTime = {255, 255, 255};
constexpr StripColour kStripRemark = {160, 168, 184};

// Sizes are in the font's dots.
constexpr int kStripHeight = 16;
constexpr int kStripMargin = 4;
constexpr int kStripTextTop = 5;

struct PixelBox {
  int left;
  int top;
  int width;
  int height;
};

void FillPixels(const PixelBox& box, const StripColour& colour, Image& image) {
  const int right = std::min(box.left + box.width, image.width);
  for (int row = box.top; row < box.top + box.height; ++row) {
    for (int column = box.left; column < right; ++column) {
      std::ranges::copy(colour, &image.rgb[3 * (row * image.width + column)]);
    }
  }
}

// `dot` is the top left dot of the text.
void WriteInDots(std::string_view text, PixelBox dot, const StripColour& colour,
                 Image& image) {
  for (const char letter : text) {
    for (int row = 0; row < GIF_FONT_HEIGHT; ++row) {
      const int bits = GifAsciiTable8x8[letter & 0x7f][row];
      for (int column = 0; column < GIF_FONT_WIDTH; ++column) {
        if ((bits & (0x80 >> column)) == 0) continue;
        FillPixels({dot.left + column * dot.width, dot.top + row * dot.height,
                    dot.width, dot.height},
                   colour, image);
      }
    }
    dot.left += GIF_FONT_WIDTH * dot.width;
  }
}

}  // namespace

void AddClockStrip(const ClockFace& face, Image& picture) {
  const int dot = std::max(1, (picture.width + 80) / 240);
  const int top = picture.height;
  const int width = picture.width;
  picture.height += kStripHeight * dot;
  picture.rgb.resize(size_t{3} * width * picture.height);
  FillPixels({0, top, width, kStripHeight * dot}, kStripGround, picture);
  FillPixels({0, top, width, 2 * dot}, kStripTrack, picture);
  FillPixels({0, top, static_cast<int>(width * face.progress), 2 * dot},
             kStripBar, picture);

  const auto length = [dot](std::string_view text) {
    return static_cast<int>(text.size()) * GIF_FONT_WIDTH * dot;
  };
  const int margin = kStripMargin * dot;
  const int text_top = top + kStripTextTop * dot;
  WriteInDots(face.time, {margin, text_top, dot, dot}, kStripTime, picture);
  const int left = width - margin - length(face.remark);
  if (left >= 3 * margin + length(face.time)) {
    WriteInDots(face.remark, {left, text_top, dot, dot}, kStripRemark, picture);
  }
}

}  // namespace retake
