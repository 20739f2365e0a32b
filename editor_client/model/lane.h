#ifndef EDITOR_CLIENT_MODEL_LANE_H_
#define EDITOR_CLIENT_MODEL_LANE_H_

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <string>
#include <thread>

namespace retake::model {

// A thread that runs jobs one at a time, in order. Destroying it waits for the
// job under way, and drops the rest.
class Lane {
 public:
  Lane();

  // A job with a `key` replaces any of that key that is still waiting, unless
  // one without a key has come between.
  void Add(std::string key, std::function<void()> job);
  bool idle() const;

 private:
  struct Job {
    std::string key;
    std::function<void()> work;
  };

  void Serve(const std::stop_token& stop);

  mutable std::mutex mutex_;
  std::condition_variable_any arrived_;
  std::deque<Job> waiting_;  // mutex_
  bool working_ = false;     // mutex_
  std::jthread thread_;
};

}  // namespace retake::model

#endif  // EDITOR_CLIENT_MODEL_LANE_H_
