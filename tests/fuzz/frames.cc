#include "tests/fuzz/frames.h"

#include <zstd.h>

namespace retake::fuzz {

void MutateFrames(std::vector<Frame>& frames, Mutator& mutator,
                  const std::function<void(std::string&)>& change) {
  Dice& dice = mutator.dice();
  if (frames.empty()) frames.emplace_back();
  Frame& frame = frames[dice.Below(frames.size())];
  switch (dice.Below(16)) {
    case 0:
      return mutator.Rearrange(frames);
    case 1:
      return mutator.Bytes(frame.packed);
    case 2:
      frame.raw_bytes ^= 1U << dice.Below(32);
      return;
    default:
      break;
  }
  std::string content(1 << 16, '\0');
  const size_t size = ZSTD_decompress(content.data(), content.size(),
                                      frame.packed.data(), frame.packed.size());
  content.resize(ZSTD_isError(size) != 0 ? 0 : size);
  change(content);
  frame.raw_bytes = content.size();
  frame.packed.resize(ZSTD_compressBound(content.size()));
  frame.packed.resize(ZSTD_compress(frame.packed.data(), frame.packed.size(),
                                    content.data(), content.size(), 1));
}

}  // namespace retake::fuzz
