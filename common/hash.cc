#include "common/hash.h"

#include <xxhash.h>

#include <bit>

// Has XXH3 use the widest vectors that the processor has, with the same result.
#if defined(__x86_64__) && __has_include(<xxh_x86dispatch.h>)
#include <xxh_x86dispatch.h>
#endif

namespace retake {

static_assert(std::endian::native == std::endian::little,
              "arrays are hashed and stored as they lie in memory");

uint64_t HashBytes(std::string_view bytes, uint64_t seed) {
  return XXH3_64bits_withSeed(bytes.data(), bytes.size(), seed);
}

}  // namespace retake
