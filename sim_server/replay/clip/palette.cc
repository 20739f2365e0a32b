#include "sim_server/replay/clip/palette.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace retake {
namespace {

struct ColourSample {
  std::array<uint8_t, 3> rgb;
  uint32_t place;
};

// Samples that will share a colour.
struct ColourGroup {
  explicit ColourGroup(std::span<ColourSample> members) : samples(members) {
    const auto count = static_cast<double>(samples.size());
    for (size_t channel = 0; channel < 3; ++channel) {
      double sum = 0;
      double squares = 0;
      for (const ColourSample& sample : samples) {
        sum += sample.rgb[channel];
        squares += sample.rgb[channel] * sample.rgb[channel];
      }
      mean[channel] = sum / count;
      // By the root of its size, so that wide ground leaves colours for units.
      const double error = (squares - sum * sum / count) / std::sqrt(count);
      if (error > worst_error) {
        worst_error = error;
        worst_channel = channel;
      }
    }
  }

  std::span<ColourSample> samples;
  std::array<double, 3> mean = {};
  double worst_error = 0;
  size_t worst_channel = 0;
};

// Splits the group with the greatest error at its mean, again and again.
std::vector<ColourGroup> GroupColours(std::span<ColourSample> samples,
                                      size_t colours) {
  constexpr double kNoError = 0.01;
  if (samples.empty()) return {};
  std::vector<ColourGroup> groups = {ColourGroup(samples)};
  while (groups.size() < colours) {
    ColourGroup& worst =
        *std::ranges::max_element(groups, {}, &ColourGroup::worst_error);
    if (worst.worst_error < kNoError) break;
    const std::span<ColourSample> all = worst.samples;
    const auto middle = std::partition(
        all.begin(), all.end(), [&worst](const ColourSample& sample) {
          return sample.rgb[worst.worst_channel] <
                 worst.mean[worst.worst_channel];
        });
    worst = ColourGroup({all.begin(), middle});
    groups.emplace_back(std::span(middle, all.end()));
  }
  return groups;
}

}  // namespace

Paletted ReduceColours(const Image& image, std::span<const size_t> pixels,
                       size_t colours) {
  std::vector<ColourSample> samples(pixels.size());
  for (uint32_t place = 0; place < pixels.size(); ++place) {
    std::copy_n(&image.rgb[3 * pixels[place]], 3, samples[place].rgb.begin());
    samples[place].place = place;
  }
  Paletted result = {{}, std::vector<uint8_t>(pixels.size())};
  for (const ColourGroup& group : GroupColours(samples, colours)) {
    for (const ColourSample& sample : group.samples) {
      result.indices[sample.place] = result.palette.size() / 3;
    }
    for (const double mean : group.mean) {
      result.palette.push_back(static_cast<uint8_t>(std::lround(mean)));
    }
  }
  result.palette.resize(3 * colours);
  return result;
}

}  // namespace retake
