#ifndef COMMON_REPLAY_WRITER_H_
#define COMMON_REPLAY_WRITER_H_

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <utility>

#include "absl/status/statusor.h"
#include "retake/v1/replay.pb.h"

namespace retake {

// Yields a replay file piece by piece. What it has yielded is at any moment a
// file that was cut short, and after End a whole one. It checks no order; see
// docs/replays.md for what a reader demands.
class ReplayWriter {
 public:
  static absl::StatusOr<ReplayWriter> Begin(const v1::ReplayHeader& header);

  // Hashes written so far, which is the number of the next tick.
  size_t ticks() const { return ticks_; }

  // The next ticks' hashes, if any, and their inputs by tick and id. The inputs
  // may start with late orders and views of the last tick already written.
  absl::Status AddTicks(std::span<const uint64_t> hashes,
                        std::span<const v1::Input> inputs);
  absl::Status AddCheckpoint(v1::ReplayCheckpoint checkpoint);
  absl::Status AddNotes(v1::ReplayNotes notes);
  absl::Status End();

  // The whole chunks since the last call.
  std::string TakeBytes() { return std::exchange(bytes_, {}); }

 private:
  ReplayWriter() = default;

  absl::Status Append(const v1::ReplayChunk& chunk);

  std::string bytes_;
  size_t ticks_ = 0;
};

}  // namespace retake

#endif  // COMMON_REPLAY_WRITER_H_
