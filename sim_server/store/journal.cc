#include "sim_server/store/journal.h"

#include <algorithm>

#include "common/text.h"

namespace retake {

void Journal::Put(std::string_view key,
                  const google::protobuf::MessageLite& record) {
  batch_.Put(Full(key), record.SerializeAsString());
}

void Journal::Delete(std::string_view key) { batch_.Delete(Full(key)); }

void Journal::DeletePrefix(std::string_view prefix) {
  batch_.DeletePrefix(Full(prefix));
}

absl::Status Journal::Commit(Durability durability) {
  const bool sync = durability == Durability::kSynced;
  if (!pending() && !(sync && unsynced_)) return absl::OkStatus();
  RETURN_IF_ERROR(store_.Write(batch_, durability));
  unsynced_ = !sync;
  Discard();
  return absl::OkStatus();
}

absl::Status Journal::Decode(std::string_view key, std::string_view bytes,
                             google::protobuf::MessageLite& record) {
  if (record.ParseFromArray(bytes.data(), static_cast<int>(bytes.size()))) {
    return absl::OkStatus();
  }
  return Damaged("the stored record {} cannot be read", Quoted(key));
}

std::string Journal::Full(std::string_view key) const {
  return prefix_ + std::string(key);
}

absl::StatusOr<std::optional<std::string>> Journal::GetBytes(
    std::string_view key) const {
  const std::string full = Full(key);
  const auto& entries = batch_.entries();
  const auto last =
      std::find_if(entries.rbegin(), entries.rend(),
                   [&full](const WriteBatch::Entry& entry) {
                     return entry.action == WriteBatch::Action::kDeletePrefix
                                ? full.starts_with(entry.key)
                                : full == entry.key;
                   });
  if (last == entries.rend()) return store_.Get(full);
  if (last->action != WriteBatch::Action::kPut) return std::nullopt;
  return last->value;
}

}  // namespace retake
