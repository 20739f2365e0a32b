#include "sim_server/replay/reports/json_report.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "absl/strings/strip.h"
#include "common/json/reader.h"
#include "common/json/writer.h"
#include "common/limits.h"
#include "common/status.h"
#include "common/text.h"

namespace retake {
namespace {

constexpr const char* kReportVersionKey = "retake_report";
constexpr uint32_t kJsonReportVersion = 1;

// Writing JSON out again takes stack for each level.
bool NestsWithin(const nlohmann::json& value, size_t levels) {
  if (!value.is_structured()) return true;
  return levels > 0 &&
         std::all_of(value.begin(), value.end(), [levels](const auto& inner) {
           return NestsWithin(inner, levels - 1);
         });
}

absl::StatusOr<nlohmann::json> ParseShallowJson(const std::string& text) {
  try {
    nlohmann::json root = nlohmann::json::parse(text);
    if (NestsWithin(root, kMaxNesting)) return root;
  } catch (const nlohmann::json::exception& error) {
    const std::string_view what = error.what();
    return BadInput("it is not whole JSON: {}",
                    Printable(what.substr(what.find(' ') + 1, 200)));
  }
  return BadInput("it is nested deeper than the limit of {}", kMaxNesting);
}

absl::Status CheckAndDropReportVersion(nlohmann::json& root) {
  if (!root.is_object() || !root.contains(kReportVersionKey) ||
      !root[kReportVersionKey].is_number_unsigned()) {
    return BadInput(
        "this is not a report; 'retake-replay verify --json-file FILE' writes "
        "one");
  }
  const auto version = root[kReportVersionKey].get<uint64_t>();
  if (version > kJsonReportVersion) {
    return BadInput(
        "the report is in the newer format {}, and this Retake reads up to "
        "format {}; upgrade to read it",
        version, kJsonReportVersion);
  }
  root.erase(kReportVersionKey);
  return absl::OkStatus();
}

}  // namespace

std::string JsonReport(const v1::Verdicts& report) {
  return fmt::format("{{\"{}\":{},{}\n", kReportVersionKey, kJsonReportVersion,
                     ToJson(report, {.defaults = true}).substr(1));
}

absl::StatusOr<v1::Verdicts> ParseJsonReport(std::string_view bytes) {
  if (bytes.empty()) return BadInput("the file is empty");
  ASSIGN_OR_RETURN(const std::string text, DecodeText(bytes));
  ASSIGN_OR_RETURN(nlohmann::json root, ParseShallowJson(text));
  RETURN_IF_ERROR(CheckAndDropReportVersion(root));
  v1::Verdicts report;
  const absl::Status read = FromJson(root.dump(), report);
  if (read.ok()) return report;
  // That line is the dump's, and not the file's.
  return absl::Status(read.code(),
                      absl::StripPrefix(read.message(), "line 1: "));
}

}  // namespace retake
