#ifndef SIM_SERVER_SESSION_COMMAND_LOOP_H_
#define SIM_SERVER_SESSION_COMMAND_LOOP_H_

#include <chrono>
#include <condition_variable>
#include <deque>
#include <functional>
#include <future>
#include <mutex>
#include <optional>
#include <thread>

namespace retake {

// One thread that runs commands in the order of their arrival, and a timer.
class CommandLoop {
 public:
  using Clock = std::chrono::steady_clock;
  // Runs on the loop's thread after every command and at the time that it last
  // returned. No time means that it waits for the next command.
  using Timer = std::function<std::optional<Clock::time_point>()>;

  explicit CommandLoop(Timer timer);
  CommandLoop(const CommandLoop&) = delete;
  CommandLoop& operator=(const CommandLoop&) = delete;
  ~CommandLoop() { Stop(); }

  // Waits until `command` has run. False if the loop has stopped.
  bool Call(const std::function<void()>& command);

  // Has the timer run soon. Does not wait.
  void Wake();

  // Runs the commands that have arrived, and ends the thread. False if it had
  // been stopped before.
  bool Stop();

 private:
  void Serve();

  Timer timer_;
  std::mutex mutex_;
  std::condition_variable arrived_;
  std::deque<std::packaged_task<void()>> queue_;  // mutex_
  bool stopping_ = false;                         // mutex_
  std::thread thread_;
};

}  // namespace retake

#endif  // SIM_SERVER_SESSION_COMMAND_LOOP_H_
