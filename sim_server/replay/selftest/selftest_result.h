#ifndef SIM_SERVER_REPLAY_SELFTEST_SELFTEST_RESULT_H_
#define SIM_SERVER_REPLAY_SELFTEST_SELFTEST_RESULT_H_

#include <string>

#include "sim_server/replay/selftest/restore_check.h"

namespace retake {

// What came of testing one example, scenario or replay.
struct SelftestResult {
  enum class Outcome { kPassed, kDiffers, kGameFailed, kCrashed, kUnreadable };

  bool ok() const { return outcome == Outcome::kPassed; }

  std::string subject;
  Outcome outcome = Outcome::kUnreadable;
  // One printable line for people, without the subject.
  std::string message;
  RestoreCheck check;
};

SelftestResult JudgeRestores(std::string subject, RestoreCheck check,
                             uint32_t tick_ms);

}  // namespace retake

#endif  // SIM_SERVER_REPLAY_SELFTEST_SELFTEST_RESULT_H_
