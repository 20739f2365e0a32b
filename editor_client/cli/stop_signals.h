#ifndef EDITOR_CLIENT_CLI_STOP_SIGNALS_H_
#define EDITOR_CLIENT_CLI_STOP_SIGNALS_H_

#include <array>
#include <csignal>
#include <stop_token>
#include <thread>

namespace retake::cli {

// While it lives, the first SIGINT or SIGTERM requests a stop instead of ending
// the program. There is at most one at a time.
class StopSignals {
 public:
  StopSignals();
  StopSignals(const StopSignals&) = delete;
  StopSignals& operator=(const StopSignals&) = delete;
  ~StopSignals();

  std::stop_token token() const { return stop_.get_token(); }

 private:
  static constexpr std::array<int, 2> kSignals = {SIGINT, SIGTERM};

  std::array<struct sigaction, kSignals.size()> before_ = {};
  std::stop_source stop_;
  std::thread relay_;
};

}  // namespace retake::cli

#endif  // EDITOR_CLIENT_CLI_STOP_SIGNALS_H_
