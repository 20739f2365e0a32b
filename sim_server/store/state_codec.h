#ifndef SIM_SERVER_STORE_STATE_CODEC_H_
#define SIM_SERVER_STORE_STATE_CODEC_H_

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace retake {

// A zstd frame of `state`, which refers back into `keyframe` unless that is
// empty. Each thread keeps its zstd contexts between calls.
std::optional<std::string> CompressState(std::string_view state,
                                         std::string_view keyframe);

// Nothing unless `frame` gives exactly `size` bytes.
std::optional<std::string> DecompressState(std::string_view frame, size_t size,
                                           std::string_view keyframe);

}  // namespace retake

#endif  // SIM_SERVER_STORE_STATE_CODEC_H_
