#ifndef SIM_SERVER_REPLAY_REBASELINE_REPLAY_DRAFT_H_
#define SIM_SERVER_REPLAY_REBASELINE_REPLAY_DRAFT_H_

#include <cstdint>
#include <filesystem>
#include <string_view>

#include "common/replay_file.h"

namespace retake {

// A replay that was read in order to be written back.
struct ReplayDraft {
  // Refuses a file that holds more than this build could write back.
  static absl::StatusOr<ReplayDraft> Read(const std::filesystem::path& file);

  Replay replay;
  // Of the file's bytes.
  uint64_t digest = 0;
};

// Replaces a file in one step, unless it has changed since it had `digest`.
absl::Status ReplaceUnchanged(const std::filesystem::path& file,
                              uint64_t digest, std::string_view bytes);

}  // namespace retake

#endif  // SIM_SERVER_REPLAY_REBASELINE_REPLAY_DRAFT_H_
