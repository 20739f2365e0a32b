#ifndef SIM_SERVER_REPLAY_REPORTS_REPORT_FILES_H_
#define SIM_SERVER_REPLAY_REPORTS_REPORT_FILES_H_

#include <filesystem>
#include <optional>
#include <span>
#include <string>

#include "sim_server/replay/page/page.h"

namespace retake {

// Where to write a report, in each of its forms.
struct ReportFiles {
  std::optional<std::string> json;
  std::optional<std::string> junit;
  std::optional<std::string> html;
};

// Before a long run: refuses a file that has no folder to be written in, or
// that would replace a replay, one of `inputs` or another form of the report.
absl::Status CheckReportFiles(const ReportFiles& files,
                              std::span<const std::filesystem::path> inputs);

// Prints the summary, or with `json` the whole report, and writes the files.
// Gives the exit code.
absl::StatusOr<int> DeliverReport(const v1::Verdicts& report, bool json,
                                  const ReportFiles& files,
                                  const PageSources& sources);

}  // namespace retake

#endif  // SIM_SERVER_REPLAY_REPORTS_REPORT_FILES_H_
