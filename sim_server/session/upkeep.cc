#include "sim_server/session/upkeep.h"

#include <sys/resource.h>
#include <unistd.h>

#include <chrono>
#include <utility>

namespace retake {

Upkeep::Upkeep(std::function<void()> work)
    : work_(std::move(work)),
      thread_([this](const std::stop_token& stop) { Serve(stop); }) {}

void Upkeep::Wake() {
  const std::lock_guard lock(mutex_);
  if (!std::exchange(due_, true)) woken_.notify_one();
}

void Upkeep::Stop() {
  thread_.request_stop();
  if (thread_.joinable()) thread_.join();
}

void Upkeep::Serve(const std::stop_token& stop) {
  constexpr int kLowestPriority = 19;
  constexpr std::chrono::milliseconds kSettling(300);
  setpriority(PRIO_PROCESS, gettid(), kLowestPriority);
  std::unique_lock lock(mutex_);
  while (woken_.wait(lock, stop, [this] { return due_; })) {
    woken_.wait_for(lock, stop, kSettling, [] { return false; });
    if (stop.stop_requested()) return;
    due_ = false;
    lock.unlock();
    work_();
    lock.lock();
  }
}

}  // namespace retake
