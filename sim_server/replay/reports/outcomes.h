#ifndef SIM_SERVER_REPLAY_REPORTS_OUTCOMES_H_
#define SIM_SERVER_REPLAY_REPORTS_OUTCOMES_H_

#include <span>
#include <string>

#include "absl/status/status.h"
#include "retake/v1/verdict.pb.h"

namespace retake {

// What an outcome means to each kind of reader.
struct OutcomeTraits {
  v1::Outcome outcome;
  const char* label;
  int exit_code;
  // JUnit tells a check that failed from one that could not be made. Null for
  // one that passed.
  const char* junit_element;
  int ansi_colour;
};

// In the order of a summary.
std::span<const OutcomeTraits> AllOutcomeTraits();
// An unknown outcome counts as unreadable.
const OutcomeTraits& TraitsOf(v1::Outcome outcome);

// Sets `ok` too, and makes the message printable.
void SetOutcome(v1::Verdict& verdict, v1::Outcome outcome,
                const std::string& message);

// Ends a verdict at its first unchecked tick, with an error of the game. One
// whose process was lost has crashed.
void BlameGame(const absl::Status& error, uint32_t tick_ms,
               v1::Verdict& verdict);
v1::Outcome OutcomeOfGameError(const absl::Status& error);

// For a replay that `why` kept from being played.
v1::Verdict UnplayedVerdict(const absl::Status& why);

// Whether a crash or a limit ended the child that was to give it.
bool TellsOfDeadChild(const v1::Verdict& verdict);

// The highest among the verdicts.
int ExitCodeOfReport(const v1::Verdicts& report);

}  // namespace retake

#endif  // SIM_SERVER_REPLAY_REPORTS_OUTCOMES_H_
