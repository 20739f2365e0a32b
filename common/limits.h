#ifndef COMMON_LIMITS_H_
#define COMMON_LIMITS_H_

#include <cstddef>
#include <cstdint>

namespace retake {

inline constexpr uint32_t kMaxTiles = 1024;
inline constexpr size_t kMaxObjects = 250'000;
inline constexpr uint32_t kMaxPlayers = 16;
inline constexpr uint32_t kMaxTakeMilliseconds = 24 * 60 * 60 * 1000;
inline constexpr size_t kMaxFileBytes = size_t{512} << 20;
inline constexpr size_t kMaxNesting = 64;
// Records and texts in one replay, which bounds the memory that it parses into.
inline constexpr size_t kMaxReplayParts = 8'000'000;

// Terrain lies within this distance of height 0.
inline constexpr int32_t kMaxHeightMm = 1'000'000;

}  // namespace retake

#endif  // COMMON_LIMITS_H_
