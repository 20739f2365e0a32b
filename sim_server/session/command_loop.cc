#include "sim_server/session/command_loop.h"

#include <utility>

namespace retake {

CommandLoop::CommandLoop(Timer timer)
    : timer_(std::move(timer)), thread_([this] { Serve(); }) {}

bool CommandLoop::Call(const std::function<void()>& command) {
  std::unique_lock lock(mutex_);
  if (stopping_) return false;
  std::future<void> done = queue_.emplace_back(std::cref(command)).get_future();
  lock.unlock();
  arrived_.notify_one();
  done.get();
  return true;
}

void CommandLoop::Wake() {
  const std::lock_guard lock(mutex_);
  if (queue_.empty()) queue_.emplace_back([] {});
  arrived_.notify_one();
}

bool CommandLoop::Stop() {
  std::unique_lock lock(mutex_);
  if (std::exchange(stopping_, true)) return false;
  lock.unlock();
  arrived_.notify_one();
  thread_.join();
  return true;
}

void CommandLoop::Serve() {
  const auto has_news = [this] { return stopping_ || !queue_.empty(); };
  while (true) {
    const std::optional<Clock::time_point> wake = timer_();
    std::unique_lock lock(mutex_);
    if (wake) {
      arrived_.wait_until(lock, *wake, has_news);
    } else {
      arrived_.wait(lock, has_news);
    }
    if (queue_.empty()) {
      if (stopping_) return;
      continue;
    }
    std::packaged_task<void()> command = std::move(queue_.front());
    queue_.pop_front();
    lock.unlock();
    command();
  }
}

}  // namespace retake
