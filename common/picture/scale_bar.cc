#include "common/picture/scale_bar.h"

#include <fmt/format.h>

#include <string>
#include <vector>

namespace retake::picture {
namespace {

constexpr int kLeastSizeForScaleBar = 200;
constexpr float kGlyphAdvance = 8;

// One stroke, in a box 6 wide and 10 high. A label needs no other characters,
// so pictures need no font.
std::vector<Vec> GlyphStroke(char character) {
  switch (character) {
    case '0':
      return {{3, 10},      {4.8F, 9}, {5.6F, 6.5F}, {5.6F, 3.5F},
              {4.8F, 1},    {3, 0},    {1.2F, 1},    {0.4F, 3.5F},
              {0.4F, 6.5F}, {1.2F, 9}, {3, 10}};
    case '1':
      return {{1.2F, 8}, {3.8F, 10}, {3.8F, 0}};
    case '2':
      return {{0.5F, 8},    {1.4F, 9.5F}, {3, 10},   {4.7F, 9.4F},
              {5.4F, 7.7F}, {4.7F, 5.5F}, {0.4F, 0}, {5.7F, 0}};
    case '5':
      return {{5.2F, 10},   {1.2F, 10},   {0.7F, 5.7F},
              {3, 6.3F},    {4.9F, 5.4F}, {5.6F, 3.2F},
              {4.8F, 0.9F}, {2.8F, 0},    {0.4F, 1.1F}};
    case 'm':
      return {{-3, 0},      {-3, 6.5F},   {-3, 5},   {-1, 6.6F},
              {0.3F, 6.2F}, {0.8F, 5},    {0.8F, 0}, {0.8F, 5},
              {2.8F, 6.6F}, {4.1F, 6.2F}, {4.6F, 5}, {4.6F, 0}};
    default:
      return {};
  }
}

// The greatest of 1, 2, 5, 10, 20 and so on that is at most `limit`.
int RoundLength(float limit) {
  int length = 1;
  for (int power = 1; static_cast<float>(power) <= limit; power *= 10) {
    for (const int digit : {1, 2, 5}) {
      if (static_cast<float>(digit * power) <= limit) length = digit * power;
    }
  }
  return length;
}

}  // namespace

void PaintScaleBar(const Viewport& viewport, Canvas& canvas) {
  if (canvas.size() < kLeastSizeForScaleBar) return;
  const auto size = static_cast<float>(canvas.size());
  const int metres = RoundLength(size / 5 / viewport.pixels_per_metre);
  const std::string label = fmt::format("{} m", metres);

  const float unit = std::max(size / 1024, 0.7F);
  const Pen pen(canvas, Vec{28, 26} * unit, {0, 1}, unit);
  const float bar =
      static_cast<float>(metres) * viewport.pixels_per_metre / unit;
  const float text = static_cast<float>(label.size()) * kGlyphAdvance;
  pen.Line({}, {bar + text + 5, 0}, 13, {kOutline, 0.62F});
  pen.Box({bar / 2, 0}, {bar / 2, 1}, {kWhite});
  for (const float end : {0.0F, bar}) pen.Box({end, 0}, {0.9F, 5}, {kWhite});

  Vec corner = {bar + 9, -5};
  for (const char character : label) {
    const std::vector<Vec> stroke = GlyphStroke(character);
    for (size_t i = 1; i < stroke.size(); ++i) {
      pen.Line(corner + stroke[i - 1], corner + stroke[i], 0.7F, {kWhite});
    }
    corner.x += kGlyphAdvance;
  }
}

}  // namespace retake::picture
