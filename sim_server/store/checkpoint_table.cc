#include "sim_server/store/checkpoint_table.h"

#include <algorithm>
#include <limits>

#include "absl/container/flat_hash_map.h"
#include "common/hash.h"
#include "common/status.h"
#include "sim_server/store/state_codec.h"

namespace retake {
namespace {

// Bounds what the loss of one keyframe takes with it.
constexpr uint32_t kMaxGroupFrames = 128;

}  // namespace

absl::Status CheckpointTable::Put(uint64_t segment, Tick tick,
                                  const SharedState& state) {
  CheckpointEntry entry{.segment = segment,
                        .tick = tick,
                        .state_hash = HashBytes(*state),
                        .raw_bytes = state->size()};
  ASSIGN_OR_RETURN(MaybeEntry previous, LatestEntry(segment, 0, tick));
  if (previous && previous->tick == tick) {
    // Keeping an equal state keeps whatever depends on it.
    if (previous->state_hash == entry.state_hash) {
      ASSIGN_OR_RETURN(const MaybeBytes stored, StateOf(*previous));
      if (stored) return absl::OkStatus();
    }
    RETURN_IF_ERROR(Erase(segment, tick));
    ASSIGN_OR_RETURN(previous, LatestEntry(segment, 0, tick));
  }

  if (previous) {
    ASSIGN_OR_RETURN(MaybeBytes delta, DeltaAfter(*previous, *state));
    if (delta) {
      entry.keyframe = previous->keyframe;
      entry.keyframe_hash = previous->keyframe_hash;
      entry.group_frames = previous->group_frames;
      entry.group_bytes = previous->group_bytes;
      return Store(entry, *std::move(delta));
    }
  }
  MaybeBytes whole = CompressState(*state, {});
  if (!whole) return absl::OkStatus();
  entry.keyframe = tick;
  entry.keyframe_hash = entry.state_hash;
  keyframes_.Add(entry.state_hash, state);
  return Store(entry, *std::move(whole));
}

absl::StatusOr<std::optional<Checkpoint>> CheckpointTable::Find(
    uint64_t segment, Tick from, Tick to) {
  while (true) {
    ASSIGN_OR_RETURN(const MaybeEntry entry, LatestEntry(segment, from, to));
    if (!entry) return std::nullopt;
    ASSIGN_OR_RETURN(MaybeBytes state, StateOf(*entry));
    if (state) return Checkpoint{entry->tick, *std::move(state)};
    RETURN_IF_ERROR(Erase(segment, entry->tick));
    to = entry->tick;
  }
}

absl::StatusOr<std::vector<CheckpointInfo>> CheckpointTable::List(
    uint64_t segment) {
  std::vector<CheckpointInfo> usable;
  absl::flat_hash_map<Tick, uint64_t> keyframe_hashes;
  std::vector<Tick> orphans;
  const auto visit = [&](std::string_view key, std::string_view value) {
    const MaybeEntry entry = DecodeCheckpointEntry(key, value);
    if (!entry) return absl::OkStatus();
    if (entry->is_keyframe()) keyframe_hashes[entry->tick] = entry->state_hash;
    const auto keyframe = keyframe_hashes.find(entry->keyframe);
    if (keyframe != keyframe_hashes.end() &&
        keyframe->second == entry->keyframe_hash) {
      usable.push_back({entry->tick, entry->raw_bytes, entry->stored_bytes(),
                        entry->keyframe});
    } else {
      orphans.push_back(entry->tick);
    }
    return absl::OkStatus();
  };
  RETURN_IF_ERROR(database_->Scan(CheckpointEntryPrefix(segment), visit));
  RETURN_IF_ERROR(ledger_.Remove(segment, orphans));
  return usable;
}

absl::Status CheckpointTable::Erase(uint64_t segment, Tick tick) {
  return ledger_.Remove(segment, {&tick, 1});
}

absl::StatusOr<bool> CheckpointTable::IsInGap(uint64_t segment, Tick tick,
                                              uint64_t widest) {
  ASSIGN_OR_RETURN(const MaybeEntry before, LatestEntry(segment, 0, tick));
  if (!before || before->tick == tick) return false;
  const auto limit = static_cast<Tick>(std::min<uint64_t>(
      before->tick + widest, std::numeric_limits<Tick>::max()));
  if (limit <= tick) return false;
  ASSIGN_OR_RETURN(const MaybeEntry after, LatestEntry(segment, tick, limit));
  return after.has_value();
}

absl::StatusOr<CheckpointTable::MaybeEntry> CheckpointTable::LatestEntry(
    uint64_t segment, Tick from, Tick to) {
  while (true) {
    ASSIGN_OR_RETURN(const std::optional<Database::Row> row,
                     database_->Last(CheckpointEntryKey(segment, from),
                                     CheckpointEntryKey(segment, to)));
    if (!row) return std::nullopt;
    if (MaybeEntry entry = DecodeCheckpointEntry(row->key, row->value)) {
      return entry;
    }
    RETURN_IF_ERROR(ledger_.RemoveDamaged(segment, row->key));
  }
}

absl::StatusOr<SharedState> CheckpointTable::KeyframeOf(
    const CheckpointEntry& entry) {
  const std::string key = CheckpointEntryKey(entry.segment, entry.keyframe);
  ASSIGN_OR_RETURN(const MaybeBytes row, database_->Get(key));
  const MaybeEntry keyframe = DecodeCheckpointEntry(key, row.value_or(""));
  if (!keyframe || !keyframe->is_keyframe() ||
      keyframe->state_hash != entry.keyframe_hash) {
    return nullptr;
  }
  if (SharedState held = keyframes_.Find(keyframe->state_hash)) return held;

  ASSIGN_OR_RETURN(MaybeBytes state, ReadFrame(*keyframe, {}));
  if (!state) {
    RETURN_IF_ERROR(Erase(keyframe->segment, keyframe->tick));
    return nullptr;
  }
  auto shared = std::make_shared<const std::string>(*std::move(state));
  keyframes_.Add(keyframe->state_hash, shared);
  return shared;
}

absl::StatusOr<CheckpointTable::MaybeBytes> CheckpointTable::StateOf(
    const CheckpointEntry& entry) {
  ASSIGN_OR_RETURN(const SharedState keyframe, KeyframeOf(entry));
  if (keyframe == nullptr) return std::nullopt;
  if (entry.is_keyframe()) return *keyframe;
  return ReadFrame(entry, *keyframe);
}

absl::StatusOr<CheckpointTable::MaybeBytes> CheckpointTable::ReadFrame(
    const CheckpointEntry& entry, std::string_view keyframe) {
  ASSIGN_OR_RETURN(const MaybeBytes frame, database_->Get(CheckpointFrameKey(
                                               entry.segment, entry.tick)));
  if (!frame) return std::nullopt;
  MaybeBytes state = DecompressState(*frame, entry.raw_bytes, keyframe);
  if (!state || HashBytes(*state) != entry.state_hash) return std::nullopt;
  return state;
}

absl::StatusOr<CheckpointTable::MaybeBytes> CheckpointTable::DeltaAfter(
    const CheckpointEntry& previous, std::string_view state) {
  if (previous.group_frames >= kMaxGroupFrames) return std::nullopt;
  ASSIGN_OR_RETURN(const SharedState keyframe, KeyframeOf(previous));
  if (keyframe == nullptr) return std::nullopt;
  MaybeBytes delta = CompressState(state, *keyframe);
  // Deltas grow with distance. Once one would raise the group's mean size,
  // keyframe included, a new group costs fewer bytes a checkpoint.
  if (delta && delta->size() * previous.group_frames >= previous.group_bytes) {
    return std::nullopt;
  }
  return delta;
}

absl::Status CheckpointTable::Store(CheckpointEntry entry, std::string frame) {
  entry.frame_bytes = frame.size();
  entry.group_frames += 1;
  entry.group_bytes += frame.size();
  return ledger_.Add(entry, std::move(frame));
}

}  // namespace retake
