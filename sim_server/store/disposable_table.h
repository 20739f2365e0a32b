#ifndef SIM_SERVER_STORE_DISPOSABLE_TABLE_H_
#define SIM_SERVER_STORE_DISPOSABLE_TABLE_H_

#include <cstdint>
#include <functional>
#include <memory>
#include <shared_mutex>

#include "sim_server/store/checkpoint_table.h"

namespace retake {

// A table that is thrown away and made anew whenever its database fails. That
// mends damage, leaves nothing behind that a failed write should have replaced,
// and gives a full disk's space back to the work.
class DisposableTable {
 public:
  explicit DisposableTable(Database::Location location)
      : location_(std::move(location)) {}

  // Fails only if the database is open elsewhere.
  absl::Status Open();
  // Skips `action` while there is no database.
  void Use(const std::function<absl::Status(CheckpointTable&)>& action);
  // Tries again to make a database, if the last attempt failed.
  void Revive();

 private:
  absl::Status OpenDatabase();
  void StartAfresh(const absl::Status& cause);
  void Recreate();

  const Database::Location location_;
  std::shared_mutex mutex_;
  std::unique_ptr<CheckpointTable> table_;  // mutex_
  uint64_t generation_ = 0;                 // mutex_
};

}  // namespace retake

#endif  // SIM_SERVER_STORE_DISPOSABLE_TABLE_H_
