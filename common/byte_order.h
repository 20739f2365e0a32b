#ifndef COMMON_BYTE_ORDER_H_
#define COMMON_BYTE_ORDER_H_

#include <concepts>
#include <cstddef>
#include <string>
#include <string_view>

namespace retake {

// Big-endian, so that keys sort as their numbers do.
template <std::unsigned_integral T>
void AppendBigEndian(T value, std::string& bytes) {
  for (size_t i = sizeof(T); i-- > 0;) {
    bytes.push_back(static_cast<char>(value >> (8 * i)));
  }
}

// Takes a number from the front of `bytes`, which must be long enough.
template <std::unsigned_integral T>
T TakeBigEndian(std::string_view& bytes) {
  T value = 0;
  for (size_t i = 0; i < sizeof(T); ++i) {
    value = static_cast<T>(value << 8 | static_cast<unsigned char>(bytes[i]));
  }
  bytes.remove_prefix(sizeof(T));
  return value;
}

}  // namespace retake

#endif  // COMMON_BYTE_ORDER_H_
