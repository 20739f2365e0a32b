#include "sim_server/store/journal.h"

#include <algorithm>

#include "common/text.h"

namespace retake {

void Journal::Put(std::string_view key,
                  const google::protobuf::MessageLite& record) {
  Add(WriteBatch::Action::kPut, Full(key), record.SerializeAsString());
}

void Journal::Note(std::string_view key,
                   const google::protobuf::MessageLite& record) {
  Put(key, record);
  --writes_;
}

void Journal::Delete(std::string_view key) {
  Add(WriteBatch::Action::kDelete, Full(key), "");
}

void Journal::DeletePrefix(std::string_view prefix) {
  Add(WriteBatch::Action::kDeletePrefix, Full(prefix), "");
}

void Journal::Adopt(const Journal& detached) {
  for (const auto& [key, value] : detached.overlay_) {
    if (value) Add(WriteBatch::Action::kPut, key, *value);
  }
}

void Journal::Discard() {
  batch_ = {};
  overlay_.clear();
  deleted_prefixes_.clear();
}

void Journal::Add(WriteBatch::Action action, std::string key,
                  std::string value) {
  ++writes_;
  switch (action) {
    case WriteBatch::Action::kPut:
      overlay_[key] = value;
      return batch_.Put(std::move(key), std::move(value));
    case WriteBatch::Action::kDelete:
      overlay_[key].reset();
      return batch_.Delete(std::move(key));
    case WriteBatch::Action::kDeletePrefix:
      std::erase_if(overlay_, [&key](const auto& entry) {
        return entry.first.starts_with(key);
      });
      deleted_prefixes_.push_back(key);
      return batch_.DeletePrefix(std::move(key));
  }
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
  if (const auto known = overlay_.find(full); known != overlay_.end()) {
    return known->second;
  }
  const auto covers = [&full](const std::string& prefix) {
    return full.starts_with(prefix);
  };
  if (std::ranges::any_of(deleted_prefixes_, covers)) return std::nullopt;
  return store_.Get(full);
}

}  // namespace retake
