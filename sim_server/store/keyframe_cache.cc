#include "sim_server/store/keyframe_cache.h"

#include <algorithm>

namespace retake {
namespace {

constexpr size_t kMaxHeldBytes = size_t{32} << 20;
constexpr size_t kMaxHeldKeyframes = 8;

}  // namespace

SharedState KeyframeCache::Find(uint64_t hash) {
  const std::lock_guard lock(mutex_);
  const auto held = std::ranges::find(newest_first_, hash, &Held::hash);
  if (held == newest_first_.end()) return nullptr;
  newest_first_.splice(newest_first_.begin(), newest_first_, held);
  return held->state;
}

void KeyframeCache::Add(uint64_t hash, SharedState state) {
  const std::lock_guard lock(mutex_);
  bytes_ += state->size();
  newest_first_.push_front({hash, std::move(state)});
  while (newest_first_.size() > kMaxHeldKeyframes ||
         (bytes_ > kMaxHeldBytes && newest_first_.size() > 1)) {
    bytes_ -= newest_first_.back().state->size();
    newest_first_.pop_back();
  }
}

}  // namespace retake
