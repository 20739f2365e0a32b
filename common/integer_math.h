#ifndef COMMON_INTEGER_MATH_H_
#define COMMON_INTEGER_MATH_H_

#include <cmath>
#include <cstdint>

namespace retake {

// The floor of the square root of `value`, which is below 2^62. The hardware
// only supplies a guess, so the result does not depend on it.
inline int64_t SquareRoot(int64_t value) {
  auto root = static_cast<int64_t>(std::sqrt(static_cast<double>(value)));
  while (root * root > value) --root;
  while ((root + 1) * (root + 1) <= value) ++root;
  return root;
}

}  // namespace retake

#endif  // COMMON_INTEGER_MATH_H_
