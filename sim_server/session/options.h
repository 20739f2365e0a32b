#ifndef SIM_SERVER_SESSION_OPTIONS_H_
#define SIM_SERVER_SESSION_OPTIONS_H_

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <functional>

#include "absl/status/status.h"
#include "retake/v1/modes.pb.h"

namespace retake {

struct SessionOptions {
  // Run the check shortly after each edit.
  bool auto_check = true;
  // The epoch of a session that is started for the first time.
  uint64_t first_epoch = 1;
  // An interaction that is not updated for this long is cancelled.
  std::chrono::milliseconds interaction_timeout = std::chrono::seconds(30);
  // Runs on the session's thread as the last part of each step into or out of a
  // test. An error fails that step.
  std::function<absl::Status(const v1::Transition&)> after_step = {};
  // Every take that is played is written there as a replay. Empty: none is.
  std::filesystem::path record_folder = {};
  // How long a new order waits to reach the replays that are being written,
  // before the game may see it.
  std::chrono::milliseconds order_head_start = std::chrono::milliseconds(50);
};

}  // namespace retake

#endif  // SIM_SERVER_SESSION_OPTIONS_H_
