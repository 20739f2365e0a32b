#include "sim_server/store/work_store.h"

#include <spdlog/spdlog.h>

#include <chrono>
#include <mutex>
#include <shared_mutex>

#include "common/status.h"
#include "common/text.h"
#include "sim_server/store/database.h"

namespace retake {
namespace {

// How long a recovery waits for readers. Only a backup reads for longer.
constexpr std::chrono::seconds kReaderPatience(1);

// What puts back every key that `batch` touches, as `database` has it now.
absl::StatusOr<WriteBatch> UndoOf(const WriteBatch& batch,
                                  const Database& database) {
  WriteBatch undo;
  const auto restore = [&undo](std::string_view key, std::string_view value) {
    undo.Put(std::string(key), std::string(value));
    return absl::OkStatus();
  };
  for (const WriteBatch::Entry& entry : batch.entries()) {
    if (entry.action == WriteBatch::Action::kDeletePrefix) {
      RETURN_IF_ERROR(database.Scan(entry.key, restore));
      continue;
    }
    ASSIGN_OR_RETURN(std::optional<std::string> value, database.Get(entry.key));
    if (value) {
      undo.Put(entry.key, *std::move(value));
    } else {
      undo.Delete(entry.key);
    }
  }
  return undo;
}

class RecoveringWorkStore : public WorkStore {
 public:
  RecoveringWorkStore(Database::Location location,
                      std::unique_ptr<Database> database)
      : location_(std::move(location)), database_(std::move(database)) {}

  ~RecoveringWorkStore() override {
    if (!undo_) return;
    if (const absl::Status status = Recover(); !status.ok()) {
      spdlog::warn("closing after a failed write: {}", MessageOf(status));
    }
  }

  absl::StatusOr<std::optional<std::string>> Get(
      std::string_view key) override {
    ASSIGN_OR_RETURN(const ReadLock lock, LockForReading());
    return database_->Get(key);
  }

  absl::Status Scan(std::string_view prefix, const Visitor& visit) override {
    ASSIGN_OR_RETURN(const ReadLock lock, LockForReading());
    return database_->Scan(prefix, visit);
  }

  absl::Status Write(const WriteBatch& batch, Durability durability) override {
    const std::lock_guard lock(write_mutex_);
    const absl::Status status = RecoverAndWrite(batch, durability);
    return At("cannot store the change", status);
  }

 private:
  using ReadLock = std::shared_lock<std::shared_timed_mutex>;

  absl::StatusOr<ReadLock> LockForReading() {
    if (ReadLock lock(database_mutex_); database_ != nullptr) return lock;
    const std::lock_guard writing(write_mutex_);
    if (database_ == nullptr) RETURN_IF_ERROR(Recover());
    return ReadLock(database_mutex_);
  }

  // Needs write_mutex_.
  absl::Status RecoverAndWrite(const WriteBatch& batch, Durability durability) {
    if (undo_) RETURN_IF_ERROR(Recover());
    absl::Status status = database_->Write(batch, durability);
    if (status.ok() || absl::IsInternal(status)) return status;
    spdlog::error("cannot write to the work database: {}", MessageOf(status));
    // The batch is not in memory, but may be in the log, from which reopening
    // would bring back a change that the caller was told had failed.
    undo_ = UndoOf(batch, *database_).value_or(WriteBatch());
    return status;
  }

  // Needs write_mutex_.
  absl::Status Recover() {
    // While the fault lasts, the old instance stays and serves reads.
    RETURN_IF_ERROR(Database::CheckWritable(location_));
    const std::unique_lock lock(database_mutex_, kReaderPatience);
    if (!lock) {
      return absl::ResourceExhaustedError(
          "the disk failed earlier, and the database cannot be reopened until "
          "the backup that is under way has ended");
    }
    database_.reset();
    ASSIGN_OR_RETURN(std::unique_ptr<Database> reopened,
                     Database::Open(location_, Database::Values::kPlain));
    RETURN_IF_ERROR(reopened->Write(*undo_, Durability::kSynced));
    database_ = std::move(reopened);
    undo_.reset();
    spdlog::info("the work database can be written again");
    return absl::OkStatus();
  }

  const Database::Location location_;
  // Taken before database_mutex_.
  std::mutex write_mutex_;
  std::shared_timed_mutex database_mutex_;
  // Replaced under both mutexes. Null after a recovery that failed half-way.
  std::unique_ptr<Database> database_;
  // Set from a failed write until recovery.
  std::optional<WriteBatch> undo_;  // write_mutex_
};

}  // namespace

absl::StatusOr<std::unique_ptr<WorkStore>> WorkStore::Open(
    const std::filesystem::path& directory, rocksdb::Env* env) {
  Database::Location location{directory, env};
  auto database = Database::Open(location, Database::Values::kPlain);
  RETURN_IF_ERROR(
      At("cannot open " + Printable(directory.string()), database.status()));
  return std::make_unique<RecoveringWorkStore>(std::move(location),
                                               *std::move(database));
}

}  // namespace retake
