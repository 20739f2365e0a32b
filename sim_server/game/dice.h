#ifndef SIM_SERVER_GAME_DICE_H_
#define SIM_SERVER_GAME_DICE_H_

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "common/hash.h"

namespace retake {

// Seeded choices for tests of a game. Unlike the distributions of <random>,
// they are the same with every standard library.
class Dice {
 public:
  explicit Dice(uint64_t seed) : seed_(seed) {}

  uint64_t Next() { return HashCombine(seed_, ++rolls_); }
  // `count` is not 0.
  size_t Below(size_t count) { return Next() % count; }
  bool OneIn(size_t count) { return Below(count) == 0; }
  double Between(double least, double most) {
    return least + (most - least) * static_cast<double>(Below(1001)) / 1000;
  }

  // `items` is not empty.
  template <typename Items>
  const auto& Pick(const Items& items) {
    return items[static_cast<int>(Below(items.size()))];
  }

  template <typename Item>
  void Shuffle(std::vector<Item>& items) {
    for (size_t left = items.size(); left > 1; --left) {
      std::swap(items[left - 1], items[Below(left)]);
    }
  }

 private:
  uint64_t seed_;
  uint64_t rolls_ = 0;
};

}  // namespace retake

#endif  // SIM_SERVER_GAME_DICE_H_
