#include "sim_server/store/disposable_table.h"

#include <spdlog/spdlog.h>

#include <mutex>

#include "common/status.h"

namespace retake {

absl::Status DisposableTable::Open() {
  absl::Status status = OpenDatabase();
  if (absl::IsFailedPrecondition(status)) return status;
  if (!status.ok()) StartAfresh(status);
  return absl::OkStatus();
}

void DisposableTable::Use(
    const std::function<absl::Status(CheckpointTable&)>& action) {
  std::shared_lock reading(mutex_);
  if (table_ == nullptr) return;
  const absl::Status status = action(*table_);
  if (status.ok()) return;
  const uint64_t failed = generation_;
  reading.unlock();
  const std::lock_guard replacing(mutex_);
  if (generation_ == failed) StartAfresh(status);
}

void DisposableTable::Revive() {
  if (const std::shared_lock reading(mutex_); table_ != nullptr) return;
  const std::lock_guard replacing(mutex_);
  if (table_ == nullptr) Recreate();
}

absl::Status DisposableTable::OpenDatabase() {
  ASSIGN_OR_RETURN(
      std::unique_ptr<Database> database,
      Database::Open(location_, Database::Values::kAlreadyCompressed));
  auto table = std::make_unique<CheckpointTable>(std::move(database));
  RETURN_IF_ERROR(table->ledger().Load());
  table_ = std::move(table);
  return absl::OkStatus();
}

void DisposableTable::StartAfresh(const absl::Status& cause) {
  spdlog::warn("dropping all checkpoints, which loses no work: {}",
               MessageOf(cause));
  Recreate();
}

void DisposableTable::Recreate() {
  ++generation_;
  table_.reset();
  std::error_code error;
  std::filesystem::remove_all(location_.directory, error);
  if (!error) OpenDatabase().IgnoreError();
}

}  // namespace retake
