#ifndef SIM_SERVER_REPLAY_VERIFY_CORPUS_H_
#define SIM_SERVER_REPLAY_VERIFY_CORPUS_H_

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"

namespace retake {

// The files named, and those whose names end in `suffix` anywhere under the
// folders named: sorted, and each once.
absl::StatusOr<std::vector<std::filesystem::path>> FindFilesEndingIn(
    std::span<const std::string> paths, const std::string& suffix);

// As above, for replays. Finding none is an error.
absl::StatusOr<std::vector<std::filesystem::path>> FindReplays(
    std::span<const std::string> paths);

}  // namespace retake

#endif  // SIM_SERVER_REPLAY_VERIFY_CORPUS_H_
