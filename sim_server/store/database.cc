#include "sim_server/store/database.h"

#include <rocksdb/cache.h>
#include <rocksdb/db.h>
#include <rocksdb/env.h>
#include <rocksdb/table.h>
#include <rocksdb/write_batch.h>
#include <spdlog/spdlog.h>

#include <array>
#include <cstdarg>
#include <cstdio>

#include "common/status.h"
#include "common/text.h"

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
rocksdb::Options RocksOptions(const Database::Location& location,
                              Database::Values values) {
  rocksdb::Options options;
  options.env = EnvOf(location);
  options.create_if_missing = true;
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
  options.compression = values == Database::Values::kPlain
                            ? rocksdb::kLZ4Compression
                            : rocksdb::kNoCompression;

  rocksdb::BlockBasedTableOptions table;
  table.block_cache = rocksdb::NewLRUCache(8 * kMebibyte, /*num_shard_bits=*/1);
  table.checksum = rocksdb::kXXH3;
  options.table_factory.reset(rocksdb::NewBlockBasedTableFactory(table));
  return options;
}

// RocksDB would take such a directory for a new one, and delete its tables.
bool HasTablesButNoCurrent(const std::filesystem::path& directory) {
  std::error_code error;
  if (std::filesystem::exists(directory / "CURRENT", error)) return false;
  for (std::filesystem::directory_iterator entry(directory, error), end;
       !error && entry != end; entry.increment(error)) {
    if (entry->path().extension() == ".sst") return true;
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

}  // namespace

absl::StatusOr<std::unique_ptr<Database>> Database::Open(
    const Location& location, Values values) {
  if (HasTablesButNoCurrent(location.directory)) {
    return Damaged("the database is damaged (its file CURRENT is missing)");
  }
  rocksdb::DB* rocks = nullptr;
  RETURN_IF_ERROR(FromRocks(rocksdb::DB::Open(
      RocksOptions(location, values), location.directory.string(), &rocks)));
  return std::make_unique<Database>(std::unique_ptr<rocksdb::DB>(rocks));
}

absl::Status Database::CheckWritable(const Location& location) {
  const std::string probe = location.directory / "PROBE";
  const rocksdb::Status written =
      rocksdb::WriteStringToFile(EnvOf(location), std::string(kMebibyte / 4, 0),
                                 probe, /*should_sync=*/true);
  EnvOf(location)->DeleteFile(probe).PermitUncheckedError();
  return FromRocks(written);
}

Database::Database(std::unique_ptr<rocksdb::DB> rocks)
    : rocks_(std::move(rocks)) {}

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

absl::Status Database::Compact(std::atomic<bool>& cancelled) {
  rocksdb::CompactRangeOptions options;
  options.exclusive_manual_compaction = false;
  options.canceled = &cancelled;
  const rocksdb::Status status =
      rocks_->CompactRange(options, nullptr, nullptr);
  return status.IsIncomplete() ? absl::OkStatus() : FromRocks(status);
}

}  // namespace retake
