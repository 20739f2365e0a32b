#include "sim_server/session/hosting/session_copy.h"

#include <utility>

#include "common/text.h"
#include "retake/v1/storage.pb.h"
#include "sim_server/session/session_core.h"

namespace retake {
namespace {

template <typename Record, typename Change>
absl::StatusOr<std::string> Rewritten(const std::string& key,
                                      const std::string& value,
                                      const Change& change) {
  Record record;
  if (!record.ParseFromString(value)) {
    return Damaged("the stored record {} cannot be read", Quoted(key));
  }
  change(record);
  return record.SerializeAsString();
}

}  // namespace

absl::StatusOr<SessionCopy> SessionCopy::Of(WorkStore& work,
                                            const std::string& name) {
  SessionCopy copy;
  const std::string prefix = SessionPrefix(name);
  RETURN_IF_ERROR(
      work.Scan(prefix, [&](std::string_view key, std::string_view value) {
        copy.records_.emplace(key.substr(prefix.size()), value);
        return absl::OkStatus();
      }));
  ASSIGN_OR_RETURN(
      const auto segments,
      Journal(work, prefix).List<v1::StoredSegment>(StoreKey("segment")));
  for (const v1::StoredSegment& segment : segments) {
    copy.segments_[segment.id()] = {RandomId(), segment.end()};
  }
  return copy;
}

absl::Status SessionCopy::AddTo(WriteBatch& batch, const std::string& name,
                                uint64_t epoch) const {
  const std::string prefix = SessionPrefix(name);
  for (const auto& [key, value] : records_) {
    ASSIGN_OR_RETURN(std::string own, NewValue(key, value, epoch));
    batch.Put(prefix + NewKey(key), std::move(own));
  }
  return absl::OkStatus();
}

void SessionCopy::CopyKeyframes(CheckpointCache& checkpoints) const {
  for (const auto& [original, segment] : segments_) {
    for (const CheckpointInfo& info : checkpoints.List(original)) {
      // The original may have grown since, by inputs that the copy lacks.
      if (info.keyframe != info.tick || info.tick > segment.end) continue;
      if (auto found = checkpoints.Find(original, info.tick, info.tick)) {
        checkpoints.Put(segment.id, info.tick, std::move(found->state));
      }
    }
  }
}

uint64_t SessionCopy::NewId(uint64_t segment) const {
  const auto found = segments_.find(segment);
  return found == segments_.end() ? segment : found->second.id;
}

// A segment's records have its id after the table's name. Other tables have
// small numbers there, which no random id equals.
std::string SessionCopy::NewKey(std::string key) const {
  constexpr size_t kDigits = 16;
  const size_t start = key.find('/') + 1;
  if (const auto id = ParseHex(key.substr(start, kDigits))) {
    if (segments_.contains(*id)) key.replace(start, kDigits, Hex(NewId(*id)));
  }
  return key;
}

absl::StatusOr<std::string> SessionCopy::NewValue(const std::string& key,
                                                  const std::string& value,
                                                  uint64_t epoch) const {
  const auto renumber = [this](v1::Chain& chain) {
    chain.set_leaf(NewId(chain.leaf()));
  };
  if (key == kSessionKey) {
    return Rewritten<v1::StoredSession>(
        key, value, [epoch](auto& record) { record.set_epoch(epoch); });
  }
  if (key.starts_with(StoreKey("segment"))) {
    return Rewritten<v1::StoredSegment>(key, value, [this](auto& segment) {
      segment.set_id(NewId(segment.id()));
      segment.set_parent(NewId(segment.parent()));
    });
  }
  if (key.starts_with(StoreKey("take"))) {
    return Rewritten<v1::StoredTake>(key, value, [&](auto& take) {
      for (v1::Chain& chain : *take.mutable_chains()) renumber(chain);
    });
  }
  if (key.starts_with(StoreKey("acceptance"))) {
    return Rewritten<v1::StoredAcceptance>(key, value, [&](auto& acceptance) {
      renumber(*acceptance.mutable_chain());
    });
  }
  return value;
}

}  // namespace retake
