#ifndef SIM_SERVER_STORE_KEYFRAME_CACHE_H_
#define SIM_SERVER_STORE_KEYFRAME_CACHE_H_

#include <cstddef>
#include <cstdint>
#include <list>
#include <memory>
#include <mutex>
#include <string>

namespace retake {

using SharedState = std::shared_ptr<const std::string>;

// The decoded keyframes used last. They are found by the hash of their bytes,
// so none can be stale. Safe to use from any thread.
class KeyframeCache {
 public:
  // Null if it is not here.
  SharedState Find(uint64_t hash);
  void Add(uint64_t hash, SharedState state);

 private:
  struct Held {
    uint64_t hash;
    SharedState state;
  };

  std::mutex mutex_;
  std::list<Held> newest_first_;  // mutex_
  size_t bytes_ = 0;              // mutex_
};

}  // namespace retake

#endif  // SIM_SERVER_STORE_KEYFRAME_CACHE_H_
