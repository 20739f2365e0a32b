#ifndef SIM_SERVER_REPLAY_CONFORMANCE_REPORT_H_
#define SIM_SERVER_REPLAY_CONFORMANCE_REPORT_H_

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sim_server/replay/conformance/rules.h"
#include "sim_server/replay/json_line.h"
#include "sim_server/replay/selftest/mismatch.h"

// Results are held as the JSON of docs/check-game.md, which is also how they
// leave the child that found them.
namespace retake::conformance {

struct Finding {
  Rule rule;
  std::optional<Tick> tick;
  std::string message;
  // What was expected is on the left.
  std::optional<Mismatch> mismatch = std::nullopt;
  // The part of the scenario at fault, if any.
  std::string path = {};
  // Empty: the rule's own, if it has one.
  std::string call = {};
};

JsonValue CheckResult(std::string_view check, const std::string& summary,
                      std::span<const Finding> findings);
JsonValue SkippedCheck(std::string_view check, const std::string& why);
bool Failed(const JsonValue& check);

// The lines for people about one example or file.
std::string SubjectText(const JsonValue& subject, bool colour);
std::string TotalsText(const JsonValue& report);

}  // namespace retake::conformance

#endif  // SIM_SERVER_REPLAY_CONFORMANCE_REPORT_H_
