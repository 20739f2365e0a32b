#include "common/hash.h"

#include <xxhash.h>

#include <bit>

namespace retake {

static_assert(std::endian::native == std::endian::little,
              "arrays are hashed and stored as they lie in memory");

uint64_t HashBytes(std::string_view bytes, uint64_t seed) {
  return XXH3_64bits_withSeed(bytes.data(), bytes.size(), seed);
}

}  // namespace retake
