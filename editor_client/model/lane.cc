#include "editor_client/model/lane.h"

#include <utility>

namespace retake::model {

Lane::Lane() : thread_([this](const std::stop_token& stop) { Serve(stop); }) {}

void Lane::Add(std::string key, std::function<void()> job) {
  const std::lock_guard lock(mutex_);
  // A job without a key may rely on those before it.
  for (auto at = waiting_.rbegin(); at != waiting_.rend() && !at->key.empty();
       ++at) {
    if (at->key != key) continue;
    waiting_.erase(std::next(at).base());
    break;
  }
  waiting_.push_back({std::move(key), std::move(job)});
  arrived_.notify_one();
}

bool Lane::idle() const {
  const std::lock_guard lock(mutex_);
  return !working_ && waiting_.empty();
}

void Lane::Serve(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  while (arrived_.wait(lock, stop, [this] { return !waiting_.empty(); }) &&
         !stop.stop_requested()) {
    std::function<void()> work = std::move(waiting_.front().work);
    waiting_.pop_front();
    working_ = true;
    lock.unlock();
    std::exchange(work, nullptr)();
    lock.lock();
    working_ = false;
  }
}

}  // namespace retake::model
