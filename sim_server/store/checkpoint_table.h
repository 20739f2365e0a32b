#ifndef SIM_SERVER_STORE_CHECKPOINT_TABLE_H_
#define SIM_SERVER_STORE_CHECKPOINT_TABLE_H_

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "sim_server/store/checkpoint_cache.h"
#include "sim_server/store/checkpoint_entry.h"
#include "sim_server/store/checkpoint_ledger.h"
#include "sim_server/store/database.h"
#include "sim_server/store/keyframe_cache.h"

namespace retake {

// Keyframes and deltas in one database. A damaged row is a miss, and is removed
// when met; an error means that the database itself failed. Safe to use from
// any thread.
class CheckpointTable {
 public:
  explicit CheckpointTable(std::unique_ptr<Database> database)
      : database_(std::move(database)), ledger_(*database_) {}

  CheckpointLedger& ledger() { return ledger_; }

  absl::Status Put(uint64_t segment, Tick tick, const SharedState& state);
  absl::StatusOr<std::optional<Checkpoint>> Find(uint64_t segment, Tick from,
                                                 Tick to);
  absl::StatusOr<std::vector<CheckpointInfo>> List(uint64_t segment);
  absl::Status Erase(uint64_t segment, Tick tick);
  // Whether `tick` lies strictly between neighbours at most `widest` apart.
  absl::StatusOr<bool> IsInGap(uint64_t segment, Tick tick, uint64_t widest);

 private:
  using MaybeEntry = std::optional<CheckpointEntry>;
  using MaybeBytes = std::optional<std::string>;

  absl::StatusOr<MaybeEntry> LatestEntry(uint64_t segment, Tick from, Tick to);
  // The keyframe that `entry` names; null if it is gone, replaced or damaged.
  absl::StatusOr<SharedState> KeyframeOf(const CheckpointEntry& entry);
  absl::StatusOr<MaybeBytes> StateOf(const CheckpointEntry& entry);
  absl::StatusOr<MaybeBytes> ReadFrame(const CheckpointEntry& entry,
                                       std::string_view keyframe);
  // Nothing if a new keyframe is the better choice after `previous`.
  absl::StatusOr<MaybeBytes> DeltaAfter(const CheckpointEntry& previous,
                                        std::string_view state);
  absl::Status Store(CheckpointEntry entry, std::string frame);

  std::unique_ptr<Database> database_;
  CheckpointLedger ledger_;
  KeyframeCache keyframes_;
};

}  // namespace retake

#endif  // SIM_SERVER_STORE_CHECKPOINT_TABLE_H_
