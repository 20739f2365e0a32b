#ifndef SIM_SERVER_STORE_CHECKPOINT_ENTRY_H_
#define SIM_SERVER_STORE_CHECKPOINT_ENTRY_H_

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "common/units.h"

// The keys and index rows of the checkpoint database: see docs/storage.md.
namespace retake {

// All that is known about a checkpoint without reading its frame.
struct CheckpointEntry {
  bool is_keyframe() const { return keyframe == tick; }
  // What counts against the budget: its frame and its entry.
  uint64_t stored_bytes() const;

  uint64_t segment = 0;
  Tick tick = 0;
  uint64_t state_hash = 0;
  uint64_t raw_bytes = 0;
  uint64_t frame_bytes = 0;
  // A keyframe names itself.
  Tick keyframe = 0;
  uint64_t keyframe_hash = 0;
  // The frames from the keyframe up to this one, and their total size.
  uint32_t group_frames = 0;
  uint64_t group_bytes = 0;
};

std::string CheckpointSegmentPrefix(uint64_t segment);
std::string CheckpointEntryPrefix(uint64_t segment);
std::string CheckpointEntryKey(uint64_t segment, Tick tick);
std::string CheckpointFrameKey(uint64_t segment, Tick tick);
std::string CheckpointFrameKeyFor(std::string_view entry_key);
std::string CheckpointTallyKey(uint64_t segment);
// Nothing if `key` is no longer than a segment's prefix.
std::optional<uint64_t> SegmentOfCheckpointKey(std::string_view key);

std::string EncodeCheckpointEntry(const CheckpointEntry& entry);
// Nothing if the row is damaged, misplaced or of another version.
std::optional<CheckpointEntry> DecodeCheckpointEntry(std::string_view key,
                                                     std::string_view value);

}  // namespace retake

#endif  // SIM_SERVER_STORE_CHECKPOINT_ENTRY_H_
