#ifndef SIM_SERVER_REPLAY_REBASELINE_REBASELINE_REPORT_H_
#define SIM_SERVER_REPLAY_REBASELINE_REBASELINE_REPORT_H_

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "retake/v1/verdict.pb.h"

namespace retake {

// What `rebaseline` did with one file.
struct Rebaselined {
  enum class Result : uint8_t { kUnchanged, kRewritten, kWouldChange, kLeft };

  std::string file;
  Result result = Result::kLeft;
  // Why it was left as it is.
  std::string reason = {};
  int exit_code = 0;
  // As in Renewal.
  std::vector<std::string> changes = {};
  v1::Verdict verdict = {};
};

// For people.
std::string RebaselinedLines(const Rebaselined& entry, bool colour);
std::string RebaselineSummary(std::span<const Rebaselined> entries);

std::string RebaselineJson(std::span<const Rebaselined> entries);

}  // namespace retake

#endif  // SIM_SERVER_REPLAY_REBASELINE_REBASELINE_REPORT_H_
