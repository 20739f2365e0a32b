#ifndef SIM_SERVER_REPLAY_SHRINK_FAILURE_H_
#define SIM_SERVER_REPLAY_SHRINK_FAILURE_H_

#include <optional>
#include <string>

#include "common/units.h"
#include "retake/v1/verdict.pb.h"

namespace retake {

// How a run went wrong.
struct Failure {
  // Nothing if the run passed, or if no broken expectation could be checked.
  static std::optional<Failure> In(const v1::Verdict& verdict);

  bool breaks_expectation() const {
    return outcome == v1::OUTCOME_EXPECTATION_BROKEN;
  }
  // Whether they are one bug, even if at other times.
  bool Resembles(const Failure& other) const {
    return outcome == other.outcome && signature == other.signature;
  }

  v1::Outcome outcome = v1::OUTCOME_UNSPECIFIED;
  // The expectation, or the error without its numbers.
  std::string signature;
  Tick tick = 0;
  // The last tick that the run had to reach.
  Tick shown_by = 0;
  std::string message;
};

}  // namespace retake

#endif  // SIM_SERVER_REPLAY_SHRINK_FAILURE_H_
