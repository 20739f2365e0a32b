#include "sim_server/rts/script/spidermonkey/watchdog.h"

#include <pthread.h>

#include <utility>

namespace retake::rts::javascript {

Watchdog::Watchdog(std::function<void()> interrupt)
    : interrupt_(std::move(interrupt)) {
  pthread_getcpuclockid(pthread_self(), &clock_);
  thread_ = std::thread([this] { Watch(); });
}

Watchdog::~Watchdog() {
  {
    const std::lock_guard lock(mutex_);
    closing_ = true;
  }
  wake_.notify_one();
  thread_.join();
}

void Watchdog::Arm(std::chrono::nanoseconds allowance) {
  const std::lock_guard lock(mutex_);
  deadline_ = TimeUsed() + allowance;
  expired_ = false;
  if (asleep_) wake_.notify_one();
}

void Watchdog::Disarm() {
  const std::lock_guard lock(mutex_);
  deadline_.reset();
}

std::chrono::nanoseconds Watchdog::TimeUsed() const {
  timespec time = {};
  clock_gettime(clock_, &time);
  return std::chrono::seconds(time.tv_sec) +
         std::chrono::nanoseconds(time.tv_nsec);
}

void Watchdog::Watch() {
  // Polling spares a run of short scripts a wake-up for each.
  constexpr std::chrono::milliseconds kPeriod(50);
  std::unique_lock lock(mutex_);
  while (!closing_) {
    if (!deadline_) {
      asleep_ = true;
      wake_.wait(lock);
      asleep_ = false;
    } else if (TimeUsed() > *deadline_) {
      expired_ = true;
      interrupt_();
    }
    wake_.wait_for(lock, kPeriod, [this] { return closing_; });
  }
}

}  // namespace retake::rts::javascript
