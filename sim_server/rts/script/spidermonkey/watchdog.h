#ifndef SIM_SERVER_RTS_SCRIPT_SPIDERMONKEY_WATCHDOG_H_
#define SIM_SERVER_RTS_SCRIPT_SPIDERMONKEY_WATCHDOG_H_

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <ctime>
#include <functional>
#include <mutex>
#include <optional>
#include <thread>

namespace retake::rts::javascript {

// Times the thread that made it, by the processor time that the thread uses, so
// that a busy machine or a low priority raises no false alarm.
class Watchdog {
 public:
  // `interrupt` is called from another thread, again and again, while the time
  // is up.
  explicit Watchdog(std::function<void()> interrupt);
  Watchdog(const Watchdog&) = delete;
  Watchdog& operator=(const Watchdog&) = delete;
  ~Watchdog();

  void Arm(std::chrono::nanoseconds allowance);
  void Disarm();
  bool expired() const { return expired_; }

 private:
  std::chrono::nanoseconds TimeUsed() const;
  void Watch();

  const std::function<void()> interrupt_;
  clockid_t clock_ = {};
  std::atomic<bool> expired_ = false;
  std::mutex mutex_;
  std::condition_variable wake_;
  std::optional<std::chrono::nanoseconds> deadline_;  // mutex_
  bool asleep_ = false;                               // mutex_
  bool closing_ = false;                              // mutex_
  std::thread thread_;
};

}  // namespace retake::rts::javascript

#endif  // SIM_SERVER_RTS_SCRIPT_SPIDERMONKEY_WATCHDOG_H_
