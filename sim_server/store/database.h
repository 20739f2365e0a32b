#ifndef SIM_SERVER_STORE_DATABASE_H_
#define SIM_SERVER_STORE_DATABASE_H_

#include <atomic>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "sim_server/store/work_store.h"

namespace rocksdb {
class DB;
}  // namespace rocksdb

namespace retake {

// One open RocksDB database, which keeps RocksDB's headers from its users. Safe
// to use from any thread. Errors are kDataLoss for damaged files,
// kFailedPrecondition if it is open elsewhere, and otherwise
// kResourceExhausted. After a failed write it can only be read.
class Database {
 public:
  enum class Values { kPlain, kAlreadyCompressed };
  struct Location {
    std::filesystem::path directory;
    // Null for the real file system.
    rocksdb::Env* env = nullptr;
  };
  struct Row {
    std::string key;
    std::string value;
  };

  static absl::StatusOr<std::unique_ptr<Database>> Open(
      const Location& location, Values values);
  // Changes no file, and so works on a full disk. Null if there is no database.
  static absl::StatusOr<std::unique_ptr<Database>> OpenToRead(
      const Location& location);
  // Tries a synced write beside the database's files.
  static absl::Status CheckWritable(const Location& location);

  Database(std::unique_ptr<rocksdb::Env> env,
           std::unique_ptr<rocksdb::DB> rocks);
  ~Database();

  absl::StatusOr<std::optional<std::string>> Get(std::string_view key) const;
  // The row with the greatest key in [first, last].
  absl::StatusOr<std::optional<Row>> Last(std::string_view first,
                                          std::string_view last) const;
  absl::Status Scan(std::string_view prefix,
                    const WorkStore::Visitor& visit) const;
  absl::Status Write(const WriteBatch& batch, Durability durability);
  // Rises with every entry that is written, and survives reopening.
  uint64_t Sequence() const;
  // Empties the write-ahead log into a table.
  absl::Status Flush();
  // Gives back the space of deleted rows, while others read and write.
  absl::Status Compact(std::atomic<bool>& cancelled);

 private:
  std::unique_ptr<rocksdb::Env> env_;
  std::unique_ptr<rocksdb::DB> rocks_;
};

}  // namespace retake

#endif  // SIM_SERVER_STORE_DATABASE_H_
