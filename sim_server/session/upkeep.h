#ifndef SIM_SERVER_SESSION_UPKEEP_H_
#define SIM_SERVER_SESSION_UPKEEP_H_

#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>

namespace retake {

// A thread of the lowest priority that does some work shortly after it is
// woken. Wakes that come close together are served by one run.
class Upkeep {
 public:
  explicit Upkeep(std::function<void()> work);

  void Wake();
  // Waits for a run that is under way.
  void Stop();

 private:
  void Serve(const std::stop_token& stop);

  std::function<void()> work_;
  std::mutex mutex_;
  std::condition_variable_any woken_;
  bool due_ = false;  // mutex_
  std::jthread thread_;
};

}  // namespace retake

#endif  // SIM_SERVER_SESSION_UPKEEP_H_
