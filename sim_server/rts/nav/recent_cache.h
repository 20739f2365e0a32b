#ifndef SIM_SERVER_RTS_NAV_RECENT_CACHE_H_
#define SIM_SERVER_RTS_NAV_RECENT_CACHE_H_

#include <cstdint>
#include <deque>
#include <memory>
#include <mutex>
#include <utility>

namespace retake::rts {

// The last few immutable values that were asked for, by a digest of all that
// they were made from. Safe to use from any thread.
template <typename T>
class RecentCache {
 public:
  // `make` returns a shared pointer, and runs without the lock.
  std::shared_ptr<const T> Get(uint64_t digest, auto make) {
    if (std::shared_ptr<const T> found = Find(digest)) return found;
    std::shared_ptr<const T> made = make();
    const std::lock_guard lock(mutex_);
    entries_.emplace_front(digest, made);
    if (entries_.size() > kCapacity) entries_.pop_back();
    return made;
  }

  // The one last asked for, or null.
  std::shared_ptr<const T> Latest() {
    const std::lock_guard lock(mutex_);
    return entries_.empty() ? nullptr : entries_.front().second;
  }

 private:
  static constexpr size_t kCapacity = 8;

  std::shared_ptr<const T> Find(uint64_t digest) {
    const std::lock_guard lock(mutex_);
    for (auto& entry : entries_) {
      if (entry.first != digest) continue;
      std::swap(entry, entries_.front());
      return entries_.front().second;
    }
    return nullptr;
  }

  std::mutex mutex_;
  std::deque<std::pair<uint64_t, std::shared_ptr<const T>>> entries_;  // mutex_
};

}  // namespace retake::rts

#endif  // SIM_SERVER_RTS_NAV_RECENT_CACHE_H_
