#ifndef SIM_SERVER_REPLAY_VERIFY_CORPUS_H_
#define SIM_SERVER_REPLAY_VERIFY_CORPUS_H_

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"

namespace retake {

// Whether the name ends in ".retake", in any letter case.
bool HasReplayName(const std::filesystem::path& path);

// The files named, and the replays anywhere under the folders named: sorted,
// and each once. Finding none is an error.
absl::StatusOr<std::vector<std::filesystem::path>> FindReplays(
    std::span<const std::string> paths);

// One of `count` parts that together hold each replay once.
struct Shard {
  // Reads "I/N".
  static absl::StatusOr<Shard> Parse(std::string_view text);

  std::vector<std::filesystem::path> Select(
      std::span<const std::filesystem::path> files) const;

  uint32_t index = 0;
  uint32_t count = 1;
};

}  // namespace retake

#endif  // SIM_SERVER_REPLAY_VERIFY_CORPUS_H_
