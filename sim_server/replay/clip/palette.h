#ifndef SIM_SERVER_REPLAY_CLIP_PALETTE_H_
#define SIM_SERVER_REPLAY_CLIP_PALETTE_H_

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "common/picture/image.h"

namespace retake {

// Some pixels of an image, in few colours.
struct Paletted {
  // Red, green and blue of each colour.
  std::vector<uint8_t> palette;
  std::vector<uint8_t> indices;
};

// Gives a palette of exactly `colours`, up to 256, and an index for each of
// `pixels`. giflib's own reduction loses rare colours, such as an army's.
Paletted ReduceColours(const Image& image, std::span<const size_t> pixels,
                       size_t colours);

}  // namespace retake

#endif  // SIM_SERVER_REPLAY_CLIP_PALETTE_H_
