#ifndef COMMON_REPLAY_CHUNKS_H_
#define COMMON_REPLAY_CHUNKS_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "retake/v1/replay.pb.h"

// The container of a replay file: a preamble, then chunks. Nothing refers
// forwards, so a file can be written by appending. See docs/replays.md.
namespace retake {

inline constexpr uint32_t kReplayVersion = 1;

std::string ReplayPreamble(uint32_t version = kReplayVersion);

// Whether `bytes` start with a preamble, even a cut or slightly damaged one.
bool HasReplayPreamble(std::string_view bytes);

// Equal chunks give equal bytes.
absl::StatusOr<std::string> EncodeReplayChunk(const v1::ReplayChunk& chunk);

// Reads chunks in order, within the limits on a whole file.
class ReplayChunkReader {
 public:
  // `file` must outlive the reader.
  static absl::StatusOr<ReplayChunkReader> Open(std::string_view file);

  // Nothing once no whole chunk is left. Errors name the place.
  absl::StatusOr<std::optional<v1::ReplayChunk>> Next();

  // The chunk read last, as "chunk 3 at byte 1204".
  std::string place() const;
  size_t bytes_left() const { return file_.size() - next_offset_; }

 private:
  explicit ReplayChunkReader(std::string_view file);

  absl::StatusOr<std::optional<v1::ReplayChunk>> ReadChunk();
  absl::StatusOr<v1::ReplayChunk> Unpack(std::string_view frame,
                                         size_t raw_bytes);

  std::string_view file_;
  size_t chunk_number_ = 0;
  size_t chunk_offset_ = 0;
  size_t next_offset_;
  size_t parts_left_;
};

}  // namespace retake

#endif  // COMMON_REPLAY_CHUNKS_H_
