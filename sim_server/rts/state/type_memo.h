#ifndef SIM_SERVER_RTS_STATE_TYPE_MEMO_H_
#define SIM_SERVER_RTS_STATE_TYPE_MEMO_H_

#include <array>
#include <cstdint>

#include "absl/container/flat_hash_map.h"
#include "common/ids.h"
#include "sim_server/rts/state/quantities.h"

namespace retake::rts {

// A value for each template and owner that one pass over a table meets. There
// are few of those, so a small array answers nearly every row.
template <typename T>
class TypeMemo {
 public:
  // Calls `make` only the first time that it meets the two.
  T Get(TemplateKey key, PlayerNumber player, auto make) {
    const uint64_t type = uint64_t{key} << 8 | player;
    Slot& slot = recent_[(key + player) % recent_.size()];
    if (slot.type != type) [[unlikely]] {
      const auto [entry, added] = all_.try_emplace(type);
      if (added) entry->second = make();
      slot = {type, entry->second};
    }
    return slot.value;
  }

 private:
  struct Slot {
    uint64_t type = ~uint64_t{0};
    T value = {};
  };

  std::array<Slot, 256> recent_;
  absl::flat_hash_map<uint64_t, T> all_;
};

}  // namespace retake::rts

#endif  // SIM_SERVER_RTS_STATE_TYPE_MEMO_H_
