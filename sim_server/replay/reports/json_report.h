#ifndef SIM_SERVER_REPLAY_REPORTS_JSON_REPORT_H_
#define SIM_SERVER_REPLAY_REPORTS_JSON_REPORT_H_

#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "retake/v1/verdict.pb.h"

// A report as one line of JSON: its format's version, then the message's keys.
namespace retake {

std::string JsonReport(const v1::Verdicts& report);
absl::StatusOr<v1::Verdicts> ParseJsonReport(std::string_view bytes);

}  // namespace retake

#endif  // SIM_SERVER_REPLAY_REPORTS_JSON_REPORT_H_
