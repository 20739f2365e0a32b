#ifndef EDITOR_CLIENT_ZERO_AD_PMP_FORMAT_H_
#define EDITOR_CLIENT_ZERO_AD_PMP_FORMAT_H_

#include <cstddef>
#include <cstdint>

// What reading and writing a .pmp terrain file share.
namespace retake::zero_ad {

inline constexpr uint32_t kPmpVersion = 7;
inline constexpr uint32_t kPatchTiles = 16;
inline constexpr uint32_t kHeightStepsPerMetre = 92;
inline constexpr uint32_t kNoTexture = 0xffff;

// Unlike heights, tiles are stored patch by patch.
inline size_t TileRecordIndex(uint32_t tiles, uint32_t column, uint32_t row) {
  const size_t patches = tiles / kPatchTiles;
  const size_t patch = row / kPatchTiles * patches + column / kPatchTiles;
  return (patch * kPatchTiles + row % kPatchTiles) * kPatchTiles +
         column % kPatchTiles;
}

}  // namespace retake::zero_ad

#endif  // EDITOR_CLIENT_ZERO_AD_PMP_FORMAT_H_
