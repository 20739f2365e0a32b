#ifndef COMMON_HASH_H_
#define COMMON_HASH_H_

#include <cstdint>
#include <span>
#include <string_view>
#include <type_traits>

namespace retake {

// XXH3. The value is stored in files, so it never changes.
uint64_t HashBytes(std::string_view bytes, uint64_t seed = 0);

template <typename T>
requires std::has_unique_object_representations_v<T> uint64_t
HashArray(std::span<const T> values, uint64_t seed = 0) {
  return HashBytes(
      {reinterpret_cast<const char*>(values.data()), values.size_bytes()},
      seed);
}

// Folds `value` into `hash`. The order of folding matters.
constexpr uint64_t HashCombine(uint64_t hash, uint64_t value) {
  uint64_t mixed = hash * 0xd1342543de82ef95 + value + 0x9e3779b97f4a7c15;
  mixed = (mixed ^ (mixed >> 30)) * 0xbf58476d1ce4e5b9;
  mixed = (mixed ^ (mixed >> 27)) * 0x94d049bb133111eb;
  return mixed ^ (mixed >> 31);
}

}  // namespace retake

#endif  // COMMON_HASH_H_
