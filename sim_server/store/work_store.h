#ifndef SIM_SERVER_STORE_WORK_STORE_H_
#define SIM_SERVER_STORE_WORK_STORE_H_

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"

namespace rocksdb {
class Env;
}  // namespace rocksdb

namespace retake {

// Changes that are stored together or not at all, in order.
class WriteBatch {
 public:
  enum class Action { kPut, kDelete, kDeletePrefix };
  struct Entry {
    Action action;
    std::string key;
    std::string value;
  };

  void Put(std::string key, std::string value) {
    entries_.push_back({Action::kPut, std::move(key), std::move(value)});
  }
  void Delete(std::string key) {
    entries_.push_back({Action::kDelete, std::move(key), ""});
  }
  // `prefix` must not be empty, nor all 0xff.
  void DeletePrefix(std::string prefix) {
    entries_.push_back({Action::kDeletePrefix, std::move(prefix), ""});
  }

  const std::vector<Entry>& entries() const { return entries_; }

 private:
  std::vector<Entry> entries_;
};

enum class Durability {
  // In the write-ahead log: survives a crash of the process.
  kLogged,
  // Synced with everything before it: survives a power loss.
  kSynced,
};

// The database of everything that must not be lost. Safe to use from any
// thread. After a failed write it recovers by itself once the fault clears.
class WorkStore {
 public:
  using Visitor =
      std::function<absl::Status(std::string_view key, std::string_view value)>;

  // Files are reached through `env`, if given, which must outlive the store.
  static absl::StatusOr<std::unique_ptr<WorkStore>> Open(
      const std::filesystem::path& directory, rocksdb::Env* env = nullptr);

  virtual ~WorkStore() = default;

  virtual absl::StatusOr<std::optional<std::string>> Get(
      std::string_view key) = 0;
  // Visits the keys that start with `prefix` in order, until `visit` fails.
  // `visit` must not call the store.
  virtual absl::Status Scan(std::string_view prefix, const Visitor& visit) = 0;
  // Fails with kResourceExhausted if the disk does, and then changes nothing.
  // An empty batch with kSynced syncs what came before.
  virtual absl::Status Write(const WriteBatch& batch,
                             Durability durability) = 0;
};

}  // namespace retake

#endif  // SIM_SERVER_STORE_WORK_STORE_H_
