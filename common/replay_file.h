#ifndef COMMON_REPLAY_FILE_H_
#define COMMON_REPLAY_FILE_H_

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "common/units.h"
#include "retake/v1/replay.pb.h"

namespace retake {

// The contents of a replay file.
struct Replay {
  Tick end_tick() const { return static_cast<Tick>(hashes.size() - 1); }

  v1::ReplayHeader header;
  // By tick and then by id, up to and including the end tick.
  std::vector<v1::Input> inputs;
  // One for every tick from 0, so never empty.
  std::vector<uint64_t> hashes;
  // By tick. Nothing proves them true but their hashes.
  std::vector<v1::ReplayCheckpoint> checkpoints;
  // The file ended early, and this is what its whole chunks held.
  bool cut_short = false;
  // Chunks from a later Retake, which were skipped.
  uint32_t unknown_chunks = 0;
};

// Whether `bytes` start like a replay of any version.
bool LooksLikeReplay(std::string_view bytes);

absl::StatusOr<Replay> ParseReplay(std::string_view bytes);
absl::StatusOr<std::string> SerializeReplay(const Replay& replay);

}  // namespace retake

#endif  // COMMON_REPLAY_FILE_H_
