#include "sim_server/store/checkpoint_ledger.h"

#include <algorithm>
#include <limits>

#include "common/byte_order.h"
#include "common/status.h"

namespace retake {

absl::Status CheckpointLedger::Load() {
  const std::lock_guard lock(mutex_);
  // A tally is the last row of its segment, so this hops from one to the next.
  std::string limit = CheckpointTallyKey(std::numeric_limits<uint64_t>::max());
  while (true) {
    ASSIGN_OR_RETURN(const std::optional<Database::Row> row,
                     database_.Last(CheckpointSegmentPrefix(0), limit));
    if (!row) return absl::OkStatus();
    const std::optional<uint64_t> segment = SegmentOfCheckpointKey(row->key);
    if (!segment) return Damaged("a row belongs to no segment");
    std::string_view value = row->value;
    if (row->key == CheckpointTallyKey(*segment) &&
        value.size() == sizeof(uint64_t)) {
      bytes_ += tallies_[*segment] = TakeBigEndian<uint64_t>(value);
    } else {
      RETURN_IF_ERROR(Recount(*segment));
    }
    limit = CheckpointSegmentPrefix(*segment);
  }
}

std::vector<uint64_t> CheckpointLedger::Segments() {
  const std::lock_guard lock(mutex_);
  std::vector<uint64_t> segments;
  segments.reserve(tallies_.size());
  for (const auto& [segment, tally] : tallies_) segments.push_back(segment);
  return segments;
}

absl::Status CheckpointLedger::Add(const CheckpointEntry& entry,
                                   std::string frame) {
  WriteBatch batch;
  batch.Put(CheckpointFrameKey(entry.segment, entry.tick), std::move(frame));
  batch.Put(CheckpointEntryKey(entry.segment, entry.tick),
            EncodeCheckpointEntry(entry));
  const std::lock_guard lock(mutex_);
  return Commit(entry.segment, TallyOf(entry.segment) + entry.stored_bytes(),
                std::move(batch));
}

absl::Status CheckpointLedger::Remove(uint64_t segment,
                                      std::span<const Tick> ticks) {
  for (const Tick tick : ticks) {
    const std::string key = CheckpointEntryKey(segment, tick);
    std::unique_lock lock(mutex_);
    ASSIGN_OR_RETURN(const std::optional<std::string> row, database_.Get(key));
    if (!row) continue;
    const auto entry = DecodeCheckpointEntry(key, *row);
    const uint64_t tally = TallyOf(segment);
    if (!entry || entry->stored_bytes() > tally) {
      lock.unlock();
      RETURN_IF_ERROR(RemoveDamaged(segment, key));
      continue;
    }
    WriteBatch batch;
    batch.Delete(key);
    batch.Delete(CheckpointFrameKey(segment, tick));
    RETURN_IF_ERROR(
        Commit(segment, tally - entry->stored_bytes(), std::move(batch)));
  }
  return absl::OkStatus();
}

absl::Status CheckpointLedger::RemoveDamaged(uint64_t segment,
                                             std::string_view entry_key) {
  WriteBatch batch;
  batch.Delete(std::string(entry_key));
  batch.Delete(CheckpointFrameKeyFor(entry_key));
  // If the server dies before the recount, the next one makes it.
  batch.Delete(CheckpointTallyKey(segment));
  const std::lock_guard lock(mutex_);
  RETURN_IF_ERROR(database_.Write(batch, Durability::kLogged));
  return Recount(segment);
}

absl::Status CheckpointLedger::RemoveSegment(uint64_t segment) {
  WriteBatch batch;
  batch.DeletePrefix(CheckpointSegmentPrefix(segment));
  const std::lock_guard lock(mutex_);
  return Commit(segment, 0, std::move(batch));
}

absl::Status CheckpointLedger::Reclaim(uint64_t least,
                                       std::atomic<bool>& cancelled) {
  if (unreclaimed_ == 0 || unreclaimed_ < least) return absl::OkStatus();
  unreclaimed_ = 0;
  return database_.Compact(cancelled);
}

uint64_t CheckpointLedger::TallyOf(uint64_t segment) const {
  const auto found = tallies_.find(segment);
  return found == tallies_.end() ? 0 : found->second;
}

absl::Status CheckpointLedger::Commit(uint64_t segment, uint64_t tally,
                                      WriteBatch batch) {
  if (tally == 0) {
    batch.Delete(CheckpointTallyKey(segment));
  } else {
    std::string value;
    AppendBigEndian(tally, value);
    batch.Put(CheckpointTallyKey(segment), std::move(value));
  }
  RETURN_IF_ERROR(database_.Write(batch, Durability::kLogged));
  const uint64_t before = TallyOf(segment);
  bytes_ = bytes_ - before + tally;
  unreclaimed_ += before - std::min(before, tally);
  tallies_[segment] = tally;
  if (tally == 0) tallies_.erase(segment);
  return absl::OkStatus();
}

absl::Status CheckpointLedger::Recount(uint64_t segment) {
  uint64_t tally = 0;
  const auto count = [&tally](std::string_view key, std::string_view value) {
    if (const auto entry = DecodeCheckpointEntry(key, value)) {
      tally += entry->stored_bytes();
    }
    return absl::OkStatus();
  };
  RETURN_IF_ERROR(database_.Scan(CheckpointEntryPrefix(segment), count));
  return Commit(segment, tally, {});
}

}  // namespace retake
