#ifndef SIM_SERVER_STORE_JOURNAL_H_
#define SIM_SERVER_STORE_JOURNAL_H_

#include <google/protobuf/message_lite.h>

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "common/ids.h"
#include "common/status.h"
#include "sim_server/store/work_store.h"

namespace retake {

// Joins a key from a table's name and numbers, which sort in numeric order.
template <typename... Numbers>
std::string StoreKey(std::string_view table, Numbers... numbers) {
  return ((std::string(table) + '/') + ... + (Hex(numbers) + '/'));
}

// One session's part of the work store, with the writes of the command under
// way. Whatever changes in memory is put here too, so a command is stored
// whole or not at all.
class Journal {
 public:
  Journal(WorkStore& store, std::string prefix)
      : store_(store), prefix_(std::move(prefix)) {}

  void Put(std::string_view key, const google::protobuf::MessageLite& record);
  void Delete(std::string_view key);
  void DeletePrefix(std::string_view prefix);

  // Reads the same records. Its writes stay in memory, until this one adopts
  // them.
  Journal Detached() const { return {store_, prefix_}; }
  void Adopt(const Journal& detached);

  // Like Put, for a record that nothing derived from the session depends on.
  void Note(std::string_view key, const google::protobuf::MessageLite& record);
  // Rises with every write but a note.
  uint64_t writes() const { return writes_; }
  bool pending() const { return !batch_.entries().empty(); }
  absl::Status Commit(Durability durability);
  void Discard();

  // Sees pending writes.
  template <typename Record>
  absl::StatusOr<std::optional<Record>> Get(std::string_view key) const {
    ASSIGN_OR_RETURN(const std::optional<std::string> bytes, GetBytes(key));
    if (!bytes) return std::nullopt;
    Record record;
    RETURN_IF_ERROR(Decode(key, *bytes, record));
    return record;
  }

  // The committed records under `prefix`, in the order of their keys.
  template <typename Record>
  absl::StatusOr<std::vector<Record>> List(std::string_view prefix) const {
    std::vector<Record> records;
    RETURN_IF_ERROR(store_.Scan(
        Full(prefix), [&records](std::string_view key, std::string_view bytes) {
          return Decode(key, bytes, records.emplace_back());
        }));
    return records;
  }

 private:
  static absl::Status Decode(std::string_view key, std::string_view bytes,
                             google::protobuf::MessageLite& record);
  void Add(WriteBatch::Action action, std::string key, std::string value);
  std::string Full(std::string_view key) const;
  absl::StatusOr<std::optional<std::string>> GetBytes(
      std::string_view key) const;

  WorkStore& store_;
  std::string prefix_;
  WriteBatch batch_;
  // What the batch leaves of the keys that it puts or deletes one by one.
  std::map<std::string, std::optional<std::string>> overlay_;
  std::vector<std::string> deleted_prefixes_;
  uint64_t writes_ = 0;
  bool unsynced_ = false;
};

}  // namespace retake

#endif  // SIM_SERVER_STORE_JOURNAL_H_
