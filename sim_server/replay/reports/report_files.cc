#include "sim_server/replay/reports/report_files.h"

#include <algorithm>
#include <iostream>
#include <set>

#include "common/files.h"
#include "common/output_file.h"
#include "common/status.h"
#include "common/text.h"
#include "sim_server/replay/reports/json_report.h"
#include "sim_server/replay/reports/junit_report.h"
#include "sim_server/replay/reports/outcomes.h"
#include "sim_server/replay/reports/text_report.h"

namespace retake {
namespace {

absl::Status CheckReportFile(const std::filesystem::path& file,
                             std::span<const std::filesystem::path> inputs,
                             std::set<std::filesystem::path>& taken) {
  const std::string name = Printable(file.native());
  std::error_code ignored;
  const auto is_this = [&](const std::filesystem::path& input) {
    return std::filesystem::equivalent(file, input, ignored);
  };
  RETURN_IF_ERROR(CheckNotNamedAsReplay(file, "report"));
  if (std::ranges::any_of(inputs, is_this)) {
    return BadInput("would write over {}; give the report a name of its own",
                    name);
  }
  const std::filesystem::path whole = std::filesystem::absolute(file, ignored);
  if (std::filesystem::is_directory(whole, ignored)) {
    return BadInput("cannot write {}: it is a folder", name);
  }
  if (!std::filesystem::is_directory(whole.parent_path(), ignored)) {
    return BadInput("cannot write {}: its folder does not exist", name);
  }
  if (!taken.insert(whole.lexically_normal()).second) {
    return BadInput("would write over another report, {}", name);
  }
  return absl::OkStatus();
}

}  // namespace

absl::Status CheckReportFiles(const ReportFiles& files,
                              std::span<const std::filesystem::path> inputs) {
  std::set<std::filesystem::path> taken;
  for (const auto& [option, file] :
       {std::pair("--json-file", files.json), std::pair("--junit", files.junit),
        std::pair("--html", files.html)}) {
    if (file)
      RETURN_IF_ERROR(At(option, CheckReportFile(*file, inputs, taken)));
  }
  return absl::OkStatus();
}

absl::StatusOr<int> DeliverReport(const v1::Verdicts& report, bool json,
                                  const ReportFiles& files,
                                  const PageSources& sources) {
  std::cout << (json ? JsonReport(report) : ReportSummary(report))
            << std::flush;
  // One form that fails does not cost the others.
  absl::Status written;
  if (files.json) written.Update(WriteFile(*files.json, JsonReport(report)));
  if (files.junit) written.Update(WriteFile(*files.junit, JunitReport(report)));
  if (files.html) {
    const absl::StatusOr<std::string> page = ReportPage(report, sources);
    written.Update(page.ok() ? WriteFile(*files.html, *page) : page.status());
  }
  RETURN_IF_ERROR(written);
  return ExitCodeOfReport(report);
}

}  // namespace retake
