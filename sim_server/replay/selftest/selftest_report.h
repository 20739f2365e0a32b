#ifndef SIM_SERVER_REPLAY_SELFTEST_SELFTEST_REPORT_H_
#define SIM_SERVER_REPLAY_SELFTEST_SELFTEST_REPORT_H_

#include <span>
#include <string>

#include "sim_server/replay/selftest/selftest_result.h"

namespace retake {

// For people, without a newline.
std::string SelftestLine(const SelftestResult& result, bool colour);
// For programs: see docs/replays.md.
std::string SelftestJson(std::span<const SelftestResult> results);

}  // namespace retake

#endif  // SIM_SERVER_REPLAY_SELFTEST_SELFTEST_REPORT_H_
