#ifndef COMMON_PICTURE_NOISE_H_
#define COMMON_PICTURE_NOISE_H_

#include <cstdint>
#include <vector>

#include "common/hash.h"
#include "common/picture/geometry.h"

namespace retake::picture {

// A number in [0, 1) that depends only on its arguments.
constexpr float Chance(uint64_t seed, uint64_t draw) {
  return static_cast<float>(HashCombine(seed, draw) >> 40) / (1 << 24);
}

// A fixed pattern of smooth bumps in [-1, 1], about one unit across.
class Noise {
 public:
  Noise() : lattice_(kPeriod * kPeriod) {
    for (size_t i = 0; i < lattice_.size(); ++i) {
      lattice_[i] = Chance(0, i) * 2 - 1;
    }
  }

  // For places within 50,000 units of the origin.
  float At(Vec place) const {
    // Turned, so that the lattice does not line up with the tiles.
    const double x = 0.8 * place.x + 0.6 * place.y + kPositive;
    const double y = 0.8 * place.y - 0.6 * place.x + kPositive;
    const auto column = static_cast<int>(x);
    const auto row = static_cast<int>(y);
    const float across = Ease(static_cast<float>(x - column));
    const auto along_row = [&](int at) {
      const float* line = &lattice_[(at & (kPeriod - 1)) * kPeriod];
      const float left = line[column & (kPeriod - 1)];
      return left + (line[(column + 1) & (kPeriod - 1)] - left) * across;
    };
    const float below = along_row(row);
    return below +
           (along_row(row + 1) - below) * Ease(static_cast<float>(y - row));
  }

 private:
  static constexpr int kPeriod = 128;
  static constexpr double kPositive = 1 << 17;

  static float Ease(float t) { return t * t * (3 - 2 * t); }

  std::vector<float> lattice_;
};

}  // namespace retake::picture

#endif  // COMMON_PICTURE_NOISE_H_
