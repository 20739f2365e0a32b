#include "sim_server/replay/rebaseline/replay_draft.h"

#include <string>
#include <utility>

#include "common/files.h"
#include "common/hash.h"
#include "common/status.h"

namespace retake {

absl::StatusOr<ReplayDraft> ReplayDraft::Read(
    const std::filesystem::path& file) {
  ASSIGN_OR_RETURN(const std::string bytes, ReadFile(file));
  ASSIGN_OR_RETURN(Replay replay, ParseReplay(bytes));
  if (replay.unknown_chunks > 0) {
    return BadInput(
        "it holds chunks from a later Retake, which this one would lose");
  }
  return ReplayDraft{std::move(replay), HashBytes(bytes)};
}

absl::Status ReplaceUnchanged(const std::filesystem::path& file,
                              uint64_t digest, std::string_view bytes) {
  ASSIGN_OR_RETURN(const std::string now, ReadFile(file));
  if (HashBytes(now) != digest) {
    return Conflict("something else changed it meanwhile; try again");
  }
  return WriteFile(file, bytes);
}

}  // namespace retake
