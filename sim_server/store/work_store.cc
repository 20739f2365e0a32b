#include "sim_server/store/work_store.h"

#include <spdlog/spdlog.h>

#include <chrono>
#include <map>
#include <mutex>
#include <shared_mutex>

#include "common/status.h"
#include "common/text.h"
#include "sim_server/store/database.h"
#include "sim_server/store/sync_mark.h"

namespace retake {
namespace {

// How long a recovery waits for readers. Only a backup reads for longer.
constexpr std::chrono::seconds kReaderPatience(1);

// What some keys held, if anything, before a refused batch touched them.
using Originals =
    std::map<std::string, std::optional<std::string>, std::less<>>;

absl::StatusOr<Originals> OriginalsOf(const WriteBatch& batch,
                                      const Database& database) {
  Originals originals;
  const auto keep = [&originals](std::string_view key, std::string_view value) {
    originals.emplace(key, value);
    return absl::OkStatus();
  };
  for (const WriteBatch::Entry& entry : batch.entries()) {
    if (entry.action == WriteBatch::Action::kDeletePrefix) {
      RETURN_IF_ERROR(database.Scan(entry.key, keep));
    } else {
      ASSIGN_OR_RETURN(originals[entry.key], database.Get(entry.key));
    }
  }
  return originals;
}

absl::Status WithRemedy(const absl::Status& status) {
  if (!absl::IsDataLoss(status)) return status;
  return Damaged(
      "{}; copy the data directory, and then restore a backup (`retake-server "
      "restore`)",
      MessageOf(status));
}

template <typename T>
absl::StatusOr<T> WithRemedy(absl::StatusOr<T> result) {
  if (result.ok()) return result;
  return WithRemedy(result.status());
}

WriteBatch BatchRestoring(const Originals& originals) {
  WriteBatch batch;
  for (const auto& [key, value] : originals) {
    value ? batch.Put(key, *value) : batch.Delete(key);
  }
  return batch;
}

// Scans `database` as it will be once `originals` are restored.
absl::Status ScanRestored(const Database& database, const Originals& originals,
                          std::string_view prefix,
                          const WorkStore::Visitor& visit) {
  auto next = originals.lower_bound(prefix);
  const auto catch_up =
      [&](std::optional<std::string_view> key) -> absl::Status {
    for (; next != originals.end() && next->first.starts_with(prefix) &&
           (!key || next->first <= *key);
         ++next) {
      const std::optional<std::string>& value = next->second;
      if (value) RETURN_IF_ERROR(visit(next->first, *value));
    }
    return absl::OkStatus();
  };
  RETURN_IF_ERROR(database.Scan(
      prefix,
      [&](std::string_view key, std::string_view value) -> absl::Status {
        RETURN_IF_ERROR(catch_up(key));
        return originals.contains(key) ? absl::OkStatus() : visit(key, value);
      }));
  return catch_up(std::nullopt);
}

class RecoveringWorkStore : public WorkStore {
 public:
  RecoveringWorkStore(Database::Location location,
                      std::unique_ptr<Database> database, bool writable)
      : location_(std::move(location)),
        mark_(location_.directory),
        database_(std::move(database)),
        sequence_(database_->Sequence()),
        writable_(writable) {}

  ~RecoveringWorkStore() override {
    const absl::Status status = Close();
    if (!status.ok()) {
      spdlog::warn("closing the work database: {}", MessageOf(status));
    }
  }

  absl::StatusOr<std::optional<std::string>> Get(
      std::string_view key) override {
    const std::shared_lock lock(database_mutex_);
    const auto original = originals_.find(key);
    if (original != originals_.end()) return original->second;
    return WithRemedy(database_->Get(key));
  }

  absl::Status Scan(std::string_view prefix, const Visitor& visit) override {
    const std::shared_lock lock(database_mutex_);
    return WithRemedy(originals_.empty() ? database_->Scan(prefix, visit)
                                         : ScanRestored(*database_, originals_,
                                                        prefix, visit));
  }

  absl::Status Write(const WriteBatch& batch, Durability durability) override {
    const std::lock_guard lock(write_mutex_);
    const absl::Status status = RecoverAndWrite(batch, durability);
    return At("cannot store the change", status);
  }

 private:
  // The rest needs write_mutex_.

  absl::Status RecoverAndWrite(const WriteBatch& batch, Durability durability) {
    if (!writable_) RETURN_IF_ERROR(Recover());
    absl::Status status = database_->Write(batch, durability);
    if (status.ok()) {
      sequence_ = database_->Sequence();
      if (durability == Durability::kSynced) mark_.Advance(sequence_);
    } else if (!absl::IsInternal(status)) {
      spdlog::error("cannot write to the work database: {}", MessageOf(status));
      writable_ = false;
      refused_ = batch;
    }
    return status;
  }

  // Whichever step fails, some instance stays and serves reads.
  absl::Status Recover() {
    RETURN_IF_ERROR(Database::CheckWritable(location_));
    ASSIGN_OR_RETURN(std::unique_ptr<Database> reader, ReadWholeFromDisk());
    ASSIGN_OR_RETURN(Originals originals, OriginalsOf(refused_, *database_));
    const std::unique_lock lock(database_mutex_, kReaderPatience);
    if (!lock) {
      return absl::ResourceExhaustedError(
          "the disk failed earlier, and the database cannot be reopened until "
          "the backup that is under way has ended");
    }
    originals_.merge(originals);
    refused_ = {};
    database_ = std::move(reader);
    absl::Status status = ReopenAndRestore();
    if (status.ok()) return status;
    // The attempt may have replaced files that the reader would look for.
    if (auto fresh = ReadWholeFromDisk(); fresh.ok()) {
      database_ = *std::move(fresh);
    }
    return status;
  }

  // Sessions rely on all that they have written, synced or not.
  absl::StatusOr<std::unique_ptr<Database>> ReadWholeFromDisk() const {
    ASSIGN_OR_RETURN(auto reader, Database::OpenToRead(location_));
    if (reader != nullptr && reader->Sequence() >= sequence_) return reader;
    return Damaged(
        "the disk has lost changes that this server still holds; write them "
        "elsewhere with `retake server backup` before you stop it");
  }

  absl::Status ReopenAndRestore() {
    ASSIGN_OR_RETURN(auto writer,
                     Database::Open(location_, Database::Values::kPlain));
    RETURN_IF_ERROR(
        writer->Write(BatchRestoring(originals_), Durability::kSynced));
    database_ = std::move(writer);
    originals_.clear();
    writable_ = true;
    spdlog::info("the work database can be written again");
    return absl::OkStatus();
  }

  absl::Status Close() {
    if (!refused_.entries().empty() || !originals_.empty()) return Recover();
    // Opening reads the log twice, so it is left empty.
    return writable_ ? database_->Flush() : absl::OkStatus();
  }

  const Database::Location location_;
  // Taken before database_mutex_.
  std::mutex write_mutex_;
  std::shared_timed_mutex database_mutex_;
  SyncMark mark_;  // write_mutex_
  // These two change under both mutexes.
  std::unique_ptr<Database> database_;
  Originals originals_;
  // Of the last write that succeeded.
  uint64_t sequence_;  // write_mutex_
  bool writable_;      // write_mutex_
  // It is not in `database_`, but may be in the log, from which reopening would
  // bring back a change that the caller was told had failed.
  WriteBatch refused_;  // write_mutex_
};

// Opening to write would drop the log from its first broken record on, so a
// reader first makes sure that nothing acknowledged lies beyond that.
absl::StatusOr<std::unique_ptr<WorkStore>> OpenChecked(
    const Database::Location& location) {
  const SyncMark mark(location.directory);
  const uint64_t synced = mark.Read();
  ASSIGN_OR_RETURN(auto reader, WithRemedy(Database::OpenToRead(location)));
  const uint64_t found = reader != nullptr ? reader->Sequence() : 0;
  if (found < synced) {
    return Damaged(
        "the database is damaged: the last {} of its {} acknowledged writes "
        "cannot be read. Nothing has been changed. Restore a backup or, to go "
        "on without them, copy the folder and then delete {}",
        synced - found, synced, Printable(mark.path().string()));
  }
  auto writer = Database::Open(location, Database::Values::kPlain);
  if (writer.ok()) {
    return std::make_unique<RecoveringWorkStore>(location, *std::move(writer),
                                                 /*writable=*/true);
  }
  if (reader == nullptr || !absl::IsResourceExhausted(writer.status())) {
    return WithRemedy(writer.status());
  }
  spdlog::error("the work can be read, but for now not changed: {}",
                MessageOf(writer.status()));
  return std::make_unique<RecoveringWorkStore>(location, std::move(reader),
                                               /*writable=*/false);
}

}  // namespace

absl::StatusOr<std::unique_ptr<WorkStore>> WorkStore::Open(
    const std::filesystem::path& directory, rocksdb::Env* env) {
  auto store = OpenChecked({directory, env});
  RETURN_IF_ERROR(
      At("cannot open " + Printable(directory.string()), store.status()));
  return store;
}

}  // namespace retake
