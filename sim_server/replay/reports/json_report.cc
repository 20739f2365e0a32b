#include "sim_server/replay/reports/json_report.h"

#include "common/json/reader.h"
#include "common/json/writer.h"
#include "common/limits.h"
#include "common/status.h"
#include "common/text.h"
#include "sim_server/replay/json_line.h"

namespace retake {
namespace {

constexpr const char* kReportVersionKey = "retake_report";
constexpr uint32_t kJsonReportVersion = 1;

absl::StatusOr<JsonValue> ParseShallowJson(const std::string& text) {
  bool too_deep = false;
  try {
    JsonValue root = JsonValue::parse(
        text, [&too_deep](size_t depth, JsonValue::parse_event_t, JsonValue&) {
          too_deep |= depth > kMaxNesting;
          return !too_deep;
        });
    if (!too_deep) return root;
  } catch (const JsonValue::exception& error) {
    const std::string_view what = error.what();
    return BadInput("it is not whole JSON: {}",
                    what.substr(what.find(' ') + 1));
  }
  return BadInput("it is nested deeper than the limit of {}", kMaxNesting);
}

absl::Status CheckAndDropReportVersion(JsonValue& root) {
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
  ASSIGN_OR_RETURN(JsonValue root, ParseShallowJson(text));
  RETURN_IF_ERROR(CheckAndDropReportVersion(root));
  v1::Verdicts report;
  RETURN_IF_ERROR(FromJson(root.dump(), report));
  return report;
}

}  // namespace retake
