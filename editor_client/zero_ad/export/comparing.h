#ifndef EDITOR_CLIENT_ZERO_AD_EXPORT_COMPARING_H_
#define EDITOR_CLIENT_ZERO_AD_EXPORT_COMPARING_H_

#include <google/protobuf/map.h>
#include <google/protobuf/util/message_differencer.h>

#include <map>

namespace retake::zero_ad {

inline bool Differ(const google::protobuf::Message& one,
                   const google::protobuf::Message& other) {
  return !google::protobuf::util::MessageDifferencer::Equivalent(one, other);
}

// A Protobuf map has no order, and an export must repeat exactly.
template <typename Key, typename Value>
std::map<Key, const Value*> InKeyOrder(
    const google::protobuf::Map<Key, Value>& map) {
  std::map<Key, const Value*> sorted;
  for (const auto& [key, value] : map) sorted[key] = &value;
  return sorted;
}

// Null if there is none.
template <typename Key, typename Value>
const Value* EntryOf(const google::protobuf::Map<Key, Value>& map,
                     const Key& key) {
  const auto entry = map.find(key);
  return entry != map.end() ? &entry->second : nullptr;
}

}  // namespace retake::zero_ad

#endif  // EDITOR_CLIENT_ZERO_AD_EXPORT_COMPARING_H_
