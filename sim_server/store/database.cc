#include "sim_server/store/database.h"

#include <endian.h>
#include <rocksdb/cache.h>
#include <rocksdb/db.h>
#include <rocksdb/env.h>
#include <rocksdb/listener.h>
#include <rocksdb/table.h>
#include <rocksdb/wal_filter.h>
#include <rocksdb/write_batch.h>
#include <spdlog/spdlog.h>

#include <algorithm>
#include <array>
#include <cstdarg>
#include <cstdio>
#include <cstring>

#include "common/status.h"
#include "common/text.h"
#include "sim_server/store/table_guard.h"

namespace retake {
namespace {

constexpr size_t kMebibyte = size_t{1} << 20;

// Takes the place of RocksDB's own LOG files. Its failures also reach us as
// statuses, so its words are only of use when debugging.
class ForwardingLogger : public rocksdb::Logger {
 public:
  ForwardingLogger() : rocksdb::Logger(rocksdb::InfoLogLevel::WARN_LEVEL) {}

  using rocksdb::Logger::Logv;
  void LogHeader(const char* /*format*/, va_list /*arguments*/) override {}
  void Logv(const char* format, va_list arguments) override {
    std::array<char, 512> line{};
    std::vsnprintf(line.data(), line.size(), format, arguments);
    spdlog::debug("rocksdb: {}", Printable(line.data()));
  }
};

// Left alone, RocksDB would rewrite its files once a full disk has room again.
class NoRecoveryByItself : public rocksdb::EventListener {
 public:
  void OnErrorRecoveryBegin(rocksdb::BackgroundErrorReason /*reason*/,
                            rocksdb::Status /*error*/,
                            bool* auto_recovery) override {
    *auto_recovery = false;
  }
};

// Ends the replay of the logs where writes are missing. RocksDB alone would go
// on after an older log that ends early, or a MANIFEST that has lost a table.
class StopAtGap : public rocksdb::WalFilter {
 public:
  // The first write that no table holds. With 0, nothing is replayed.
  explicit StopAtGap(uint64_t next) : next_(next) {}

  const char* Name() const override { return "StopAtGap"; }

  WalProcessingOption LogRecord(const rocksdb::WriteBatch& batch,
                                rocksdb::WriteBatch* /*replacement*/,
                                bool* /*replaced*/) const override {
    // A batch starts with the number of its first write, in little-endian.
    uint64_t first = 0;
    std::memcpy(&first, batch.Data().data(), sizeof(first));
    first = le64toh(first);
    if (first > next_) return WalProcessingOption::kStopReplay;
    next_ = std::max(next_, first + batch.Count());
    return WalProcessingOption::kContinueProcessing;
  }

 private:
  mutable uint64_t next_;
};

absl::Status FromRocks(const rocksdb::Status& status) {
  if (status.ok()) return absl::OkStatus();
  const std::string cause = Printable(status.ToString());
  if (status.IsCorruption()) {
    return Damaged("the database is damaged ({})", cause);
  }
  // RocksDB has no code for this.
  if (cause.starts_with("IO error: While lock file") ||
      cause.starts_with("IO error: lock hold by current process")) {
    return Refused("the database is already in use ({})", cause);
  }
  return absl::ResourceExhaustedError(fmt::format(
      "{} ({})", status.IsNoSpace() ? "the disk is full" : "the disk failed",
      cause));
}

rocksdb::Env* EnvOf(const Database::Location& location) {
  return location.env != nullptr ? location.env : rocksdb::Env::Default();
}

// Each database holds at most two write buffers and its block cache: 16 MiB.
// Small buffers also keep short the log that opening replays.
rocksdb::Options RocksOptions(rocksdb::Env& env, Database::Values values) {
  rocksdb::Options options;
  options.env = &env;
  options.info_log = std::make_shared<ForwardingLogger>();
  options.stats_dump_period_sec = 0;
  options.stats_persist_period_sec = 0;
  options.write_buffer_size = 4 * kMebibyte;
  options.target_file_size_base = 16 * kMebibyte;
  options.max_bytes_for_level_base = 64 * kMebibyte;
  options.max_manifest_file_size = 4 * kMebibyte;
  options.max_open_files = 128;
  options.max_file_opening_threads = 1;
  options.skip_stats_update_on_db_open = true;
  // Our callers recover by reopening, which also works after a log error.
  options.max_bgerror_resume_count = 0;
  options.listeners.push_back(std::make_shared<NoRecoveryByItself>());
  options.compression = values == Database::Values::kPlain
                            ? rocksdb::kLZ4Compression
                            : rocksdb::kNoCompression;

  rocksdb::BlockBasedTableOptions table;
  table.block_cache = rocksdb::NewLRUCache(8 * kMebibyte, /*num_shard_bits=*/1);
  table.checksum = rocksdb::kXXH3;
  options.table_factory.reset(rocksdb::NewBlockBasedTableFactory(table));
  return options;
}

// RocksDB would take tables without CURRENT for leftovers, and delete them.
absl::StatusOr<bool> HoldsDatabase(const std::filesystem::path& directory) {
  std::error_code error;
  if (std::filesystem::exists(directory / "CURRENT", error)) return true;
  for (std::filesystem::directory_iterator entry(directory, error), end;
       !error && entry != end; entry.increment(error)) {
    if (entry->path().extension() == ".sst") {
      return Damaged("the database is damaged (its file CURRENT is missing)");
    }
  }
  return false;
}

// The least key above all that start with `prefix`; empty if there is none.
std::string KeyAfterPrefix(std::string_view prefix) {
  std::string key(prefix.substr(0, prefix.find_last_not_of('\xff') + 1));
  if (!key.empty()) ++key.back();
  return key;
}

absl::Status AddToBatch(const WriteBatch::Entry& entry,
                        rocksdb::WriteBatch& batch) {
  if (entry.action == WriteBatch::Action::kPut) {
    return FromRocks(batch.Put(entry.key, entry.value));
  }
  if (entry.action == WriteBatch::Action::kDelete) {
    return FromRocks(batch.Delete(entry.key));
  }
  const std::string end = KeyAfterPrefix(entry.key);
  if (end.empty()) return Internal("refusing to delete an unbounded prefix");
  return FromRocks(batch.DeleteRange(entry.key, end));
}

enum class Access { kRead, kWrite };

absl::StatusOr<std::unique_ptr<Database>> OpenReplayingFrom(
    uint64_t next, const Database::Location& location, Database::Values values,
    Access access) {
  // RocksDB calls it only while it opens.
  StopAtGap filter(next);
  std::unique_ptr<rocksdb::Env> env = GuardTables(*EnvOf(location));
  rocksdb::Options options = RocksOptions(*env, values);
  options.wal_filter = &filter;
  options.create_if_missing = access == Access::kWrite;
  const std::string name = location.directory.string();
  rocksdb::DB* rocks = nullptr;
  RETURN_IF_ERROR(
      FromRocks(access == Access::kWrite
                    ? rocksdb::DB::Open(options, name, &rocks)
                    : rocksdb::DB::OpenForReadOnly(options, name, &rocks)));
  return std::make_unique<Database>(std::move(env),
                                    std::unique_ptr<rocksdb::DB>(rocks));
}

absl::StatusOr<uint64_t> FirstBeyondTables(const Database::Location& location) {
  ASSIGN_OR_RETURN(
      const auto tables,
      OpenReplayingFrom(0, location, Database::Values::kPlain, Access::kRead));
  return tables->Sequence() + 1;
}

}  // namespace

absl::StatusOr<std::unique_ptr<Database>> Database::Open(
    const Location& location, Values values) {
  ASSIGN_OR_RETURN(const bool exists, HoldsDatabase(location.directory));
  ASSIGN_OR_RETURN(const uint64_t next,
                   exists ? FirstBeyondTables(location) : 1);
  return OpenReplayingFrom(next, location, values, Access::kWrite);
}

absl::StatusOr<std::unique_ptr<Database>> Database::OpenToRead(
    const Location& location) {
  ASSIGN_OR_RETURN(const bool exists, HoldsDatabase(location.directory));
  if (!exists) return nullptr;
  ASSIGN_OR_RETURN(const uint64_t next, FirstBeyondTables(location));
  return OpenReplayingFrom(next, location, Values::kPlain, Access::kRead);
}

absl::Status Database::CheckWritable(const Location& location) {
  const std::string probe = location.directory / "PROBE";
  const rocksdb::Status written =
      rocksdb::WriteStringToFile(EnvOf(location), std::string(kMebibyte / 4, 0),
                                 probe, /*should_sync=*/true);
  EnvOf(location)->DeleteFile(probe).PermitUncheckedError();
  return FromRocks(written);
}

Database::Database(std::unique_ptr<rocksdb::Env> env,
                   std::unique_ptr<rocksdb::DB> rocks)
    : env_(std::move(env)), rocks_(std::move(rocks)) {}

Database::~Database() = default;

absl::StatusOr<std::optional<std::string>> Database::Get(
    std::string_view key) const {
  std::string value;
  const rocksdb::Status status = rocks_->Get({}, key, &value);
  if (status.IsNotFound()) return std::nullopt;
  RETURN_IF_ERROR(FromRocks(status));
  return value;
}

absl::StatusOr<std::optional<Database::Row>> Database::Last(
    std::string_view first, std::string_view last) const {
  const rocksdb::Slice lower_bound(first);
  rocksdb::ReadOptions options;
  options.iterate_lower_bound = &lower_bound;
  const std::unique_ptr<rocksdb::Iterator> row(rocks_->NewIterator(options));
  row->SeekForPrev(last);
  RETURN_IF_ERROR(FromRocks(row->status()));
  if (!row->Valid()) return std::nullopt;
  return Row{row->key().ToString(), row->value().ToString()};
}

absl::Status Database::Scan(std::string_view prefix,
                            const WorkStore::Visitor& visit) const {
  const std::string end = KeyAfterPrefix(prefix);
  const rocksdb::Slice upper_bound(end);
  rocksdb::ReadOptions options;
  if (!end.empty()) options.iterate_upper_bound = &upper_bound;
  const std::unique_ptr<rocksdb::Iterator> row(rocks_->NewIterator(options));
  for (row->Seek(prefix); row->Valid(); row->Next()) {
    RETURN_IF_ERROR(
        visit(row->key().ToStringView(), row->value().ToStringView()));
  }
  return FromRocks(row->status());
}

absl::Status Database::Write(const WriteBatch& batch, Durability durability) {
  rocksdb::WriteBatch changes;
  for (const WriteBatch::Entry& entry : batch.entries()) {
    RETURN_IF_ERROR(AddToBatch(entry, changes));
  }
  rocksdb::WriteOptions options;
  options.sync = durability == Durability::kSynced;
  return FromRocks(rocks_->Write(options, &changes));
}

uint64_t Database::Sequence() const {
  return rocks_->GetLatestSequenceNumber();
}

absl::Status Database::Flush() {
  rocksdb::FlushOptions options;
  options.allow_write_stall = true;
  return FromRocks(rocks_->Flush(options));
}

absl::Status Database::Compact(std::atomic<bool>& cancelled) {
  rocksdb::CompactRangeOptions options;
  options.exclusive_manual_compaction = false;
  options.canceled = &cancelled;
  const rocksdb::Status status =
      rocks_->CompactRange(options, nullptr, nullptr);
  return status.IsIncomplete() ? absl::OkStatus() : FromRocks(status);
}

}  // namespace retake
