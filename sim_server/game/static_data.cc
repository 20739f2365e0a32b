#include "sim_server/game/static_data.h"

#include <algorithm>
#include <utility>

namespace retake {

StaticData::Logging::Logging(StaticData& data, ReadLog* log, Tick affected)
    : data_(data) {
  data_.log_ = log;
  data_.affected_ = affected;
  ++data_.round_;
}

StaticData::StaticData(RevisionPtr revision) : revision_(std::move(revision)) {}

StaticData::Handle StaticData::Find(std::string_view key) {
  if (const auto known = handles_.find(key); known != handles_.end()) {
    return known->second;
  }
  const StaticSlice& slice = revision_->parts().statics->Slice(key);
  const auto handle = static_cast<Handle>(entries_.size());
  entries_.push_back({&slice, 0});
  handles_.emplace(slice.key, handle);
  return handle;
}

void StaticData::Log(Entry& entry) {
  entry.logged_in = round_;
  Tick& first = log_->try_emplace(entry.slice->key, affected_).first->second;
  first = std::min(first, affected_);
}

}  // namespace retake
