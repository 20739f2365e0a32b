#ifndef SIM_SERVER_SESSION_METRONOME_H_
#define SIM_SERVER_SESSION_METRONOME_H_

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <optional>

namespace retake {

// Says when play and playback move.
class Metronome {
 public:
  using Clock = std::chrono::steady_clock;

  // The next beat comes within `period`.
  void Start(Clock::duration period) {
    next_ = std::min(next_.value_or(Clock::time_point::max()),
                     Clock::now() + period);
  }
  void Halt() { next_.reset(); }
  std::optional<Clock::time_point> next() const { return next_; }

  // Whether a beat is due. If so, the next one is set. A slow game runs slowly:
  // it does not race to catch up afterwards.
  bool TakeBeat(Clock::duration period) {
    const Clock::time_point now = Clock::now();
    if (!next_ || now < *next_) return false;
    next_ = std::max(*next_ + period, now);
    return true;
  }

  // A run takes over from the beats until it is ended or another begins.
  uint64_t BeginRun() { return run_ = ++last_run_; }
  void EndRun() { run_ = 0; }
  // 0 if there is none.
  uint64_t run() const { return run_; }

 private:
  std::optional<Clock::time_point> next_;
  uint64_t run_ = 0;
  uint64_t last_run_ = 0;
};

}  // namespace retake

#endif  // SIM_SERVER_SESSION_METRONOME_H_
