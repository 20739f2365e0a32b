#ifndef SIM_SERVER_REPLAY_VERIFY_REPORTS_H_
#define SIM_SERVER_REPLAY_VERIFY_REPORTS_H_

#include <span>
#include <string>

#include "sim_server/replay/selftest/selftest_result.h"
#include "sim_server/replay/verify/verdict.h"

namespace retake {

// For people. None ends in a newline.
std::string VerdictLine(const Verdict& verdict, bool colour);
std::string SummaryLine(std::span<const Verdict> verdicts);
std::string SelftestLine(const SelftestResult& result, bool colour);

// For programs: see docs/replays.md.
std::string JsonReport(std::span<const Verdict> verdicts);
std::string JunitReport(std::span<const Verdict> verdicts);
std::string SelftestJson(std::span<const SelftestResult> results);

}  // namespace retake

#endif  // SIM_SERVER_REPLAY_VERIFY_REPORTS_H_
