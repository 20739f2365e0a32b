#include "sim_server/replay/expect/child_verdict.h"

#include <utility>

#include "common/status.h"

namespace retake {

ChildWork JudgingWork(const GameMaker& make_game, Judging judge) {
  return [&make_game, judge = std::move(judge)](
             const TickReporter& reporter) -> absl::StatusOr<std::string> {
    ASSIGN_OR_RETURN(const auto game, make_game());
    ASSIGN_OR_RETURN(const v1::Verdict verdict, judge(*game, reporter));
    return verdict.SerializeAsString();
  };
}

absl::StatusOr<v1::Verdict> JudgedBy(const ChildResult& child) {
  using Ending = ChildResult::Ending;
  v1::Verdict verdict;
  if (child.ending == Ending::kReturned) {
    RETURN_IF_ERROR(child.output.status());
    if (verdict.ParseFromString(*child.output)) return verdict;
    return Internal("the child's verdict cannot be read");
  }
  verdict.set_outcome(child.ending == Ending::kCrashed ? v1::OUTCOME_CRASHED
                      : child.ending == Ending::kTimedOut
                          ? v1::OUTCOME_TIMED_OUT
                          : v1::OUTCOME_OUT_OF_MEMORY);
  if (child.reported) {
    verdict.set_failure_tick(child.reached + 1);
    verdict.set_ticks_checked(child.reached + 1);
  }
  verdict.set_message("the game " + MessageOf(child.output.status()));
  return verdict;
}

}  // namespace retake
