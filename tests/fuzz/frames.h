#ifndef TESTS_FUZZ_FRAMES_H_
#define TESTS_FUZZ_FRAMES_H_

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "tests/fuzz/mutator.h"

namespace retake::fuzz {

// A compressed piece of a replay or a backup, without its checksums.
struct Frame {
  std::string packed;
  // As the file states it, which may be false.
  uint32_t raw_bytes = 0;
  char kind = 0;
};

// Mostly unpacks one frame, lets `change` at its content, and packs it again.
void MutateFrames(std::vector<Frame>& frames, Mutator& mutator,
                  const std::function<void(std::string&)>& change);

}  // namespace retake::fuzz

#endif  // TESTS_FUZZ_FRAMES_H_
