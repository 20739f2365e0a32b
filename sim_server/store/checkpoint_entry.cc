#include "sim_server/store/checkpoint_entry.h"

#include "common/byte_order.h"
#include "common/hash.h"

namespace retake {
namespace {

constexpr uint8_t kEntryVersion = 1;
constexpr size_t kEntryKeyBytes = 14;
constexpr size_t kEntryBytes = 57;
// Frames sort before entries, so that a new table overlaps only the small
// entries and compaction leaves the older frames alone.
constexpr char kFrameTag = 'f';
constexpr char kEntryTag = 'i';
constexpr char kTallyTag = 't';
constexpr size_t kTagOffset = 9;

}  // namespace

uint64_t CheckpointEntry::stored_bytes() const {
  return frame_bytes + kEntryBytes;
}

std::string CheckpointSegmentPrefix(uint64_t segment) {
  std::string key = "s";
  AppendBigEndian(segment, key);
  return key;
}

std::string CheckpointEntryPrefix(uint64_t segment) {
  return CheckpointSegmentPrefix(segment) + kEntryTag;
}

std::string CheckpointEntryKey(uint64_t segment, Tick tick) {
  std::string key = CheckpointEntryPrefix(segment);
  AppendBigEndian(tick, key);
  return key;
}

std::string CheckpointFrameKey(uint64_t segment, Tick tick) {
  std::string key = CheckpointSegmentPrefix(segment) + kFrameTag;
  AppendBigEndian(tick, key);
  return key;
}

std::string CheckpointFrameKeyFor(std::string_view entry_key) {
  return std::string(entry_key).replace(kTagOffset, 1, 1, kFrameTag);
}

std::string CheckpointTallyKey(uint64_t segment) {
  return CheckpointSegmentPrefix(segment) + kTallyTag;
}

std::optional<uint64_t> SegmentOfCheckpointKey(std::string_view key) {
  if (key.size() <= kTagOffset) return std::nullopt;
  key.remove_prefix(1);
  return TakeBigEndian<uint64_t>(key);
}

std::string EncodeCheckpointEntry(const CheckpointEntry& entry) {
  std::string value;
  AppendBigEndian(kEntryVersion, value);
  AppendBigEndian(entry.state_hash, value);
  AppendBigEndian(entry.raw_bytes, value);
  AppendBigEndian(entry.frame_bytes, value);
  AppendBigEndian(entry.keyframe, value);
  AppendBigEndian(entry.keyframe_hash, value);
  AppendBigEndian(entry.group_frames, value);
  AppendBigEndian(entry.group_bytes, value);
  const std::string key = CheckpointEntryKey(entry.segment, entry.tick);
  AppendBigEndian(HashBytes(value, HashBytes(key)), value);
  return value;
}

std::optional<CheckpointEntry> DecodeCheckpointEntry(std::string_view key,
                                                     std::string_view value) {
  if (key.size() != kEntryKeyBytes || value.size() != kEntryBytes) {
    return std::nullopt;
  }
  const uint64_t checksum = HashBytes(
      value.substr(0, kEntryBytes - sizeof(uint64_t)), HashBytes(key));
  if (TakeBigEndian<uint8_t>(value) != kEntryVersion) return std::nullopt;

  CheckpointEntry entry;
  key.remove_prefix(1);
  entry.segment = TakeBigEndian<uint64_t>(key);
  key.remove_prefix(1);
  entry.tick = TakeBigEndian<Tick>(key);
  entry.state_hash = TakeBigEndian<uint64_t>(value);
  entry.raw_bytes = TakeBigEndian<uint64_t>(value);
  entry.frame_bytes = TakeBigEndian<uint64_t>(value);
  entry.keyframe = TakeBigEndian<Tick>(value);
  entry.keyframe_hash = TakeBigEndian<uint64_t>(value);
  entry.group_frames = TakeBigEndian<uint32_t>(value);
  entry.group_bytes = TakeBigEndian<uint64_t>(value);
  if (TakeBigEndian<uint64_t>(value) != checksum) return std::nullopt;
  return entry;
}

}  // namespace retake
