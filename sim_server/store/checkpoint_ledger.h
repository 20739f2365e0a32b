#ifndef SIM_SERVER_STORE_CHECKPOINT_LEDGER_H_
#define SIM_SERVER_STORE_CHECKPOINT_LEDGER_H_

#include <atomic>
#include <cstdint>
#include <map>
#include <mutex>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sim_server/store/checkpoint_entry.h"
#include "sim_server/store/database.h"

namespace retake {

// Adds and removes checkpoints' rows, and counts their bytes. Each segment's
// tally is written in the same batch as its rows, so it outlives any crash.
// Safe to use from any thread.
class CheckpointLedger {
 public:
  explicit CheckpointLedger(Database& database) : database_(database) {}

  // Reads one row a segment.
  absl::Status Load();

  uint64_t bytes() const { return bytes_; }
  std::vector<uint64_t> Segments();

  // There must be no checkpoint at the entry's tick.
  absl::Status Add(const CheckpointEntry& entry, std::string frame);
  absl::Status Remove(uint64_t segment, std::span<const Tick> ticks);
  absl::Status RemoveDamaged(uint64_t segment, std::string_view entry_key);
  absl::Status RemoveSegment(uint64_t segment);

  // Compacts the database, if `least` bytes were removed since it last did.
  absl::Status Reclaim(uint64_t least, std::atomic<bool>& cancelled);

 private:
  // These need mutex_.
  uint64_t TallyOf(uint64_t segment) const;
  absl::Status Commit(uint64_t segment, uint64_t tally, WriteBatch batch);
  absl::Status Recount(uint64_t segment);

  Database& database_;
  std::mutex mutex_;
  std::map<uint64_t, uint64_t> tallies_;  // mutex_
  std::atomic<uint64_t> bytes_ = 0;
  std::atomic<uint64_t> unreclaimed_ = 0;
};

}  // namespace retake

#endif  // SIM_SERVER_STORE_CHECKPOINT_LEDGER_H_
