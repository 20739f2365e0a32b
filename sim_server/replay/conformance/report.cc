#include "sim_server/replay/conformance/report.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "common/text.h"
#include "sim_server/replay/console.h"

namespace retake::conformance {
namespace {

JsonValue FindingJson(const Finding& finding) {
  const RuleWords& words = WordsOf(finding.rule);
  JsonValue object = {{"rule", words.key},
                      {"severity", words.is_warning ? "warning" : "fault"}};
  if (finding.tick) object["tick"] = *finding.tick;
  const std::string_view call =
      finding.call.empty() ? words.call : finding.call;
  if (!call.empty()) object["call"] = call;
  if (!finding.path.empty()) object["path"] = finding.path;
  if (finding.mismatch) {
    const FieldDifference& values = finding.mismatch->difference;
    JsonValue& difference = object["difference"];
    difference = {{"kind", AspectKey(finding.mismatch->aspect)},
                  {"name", values.name}};
    if (values.left) difference["expected"] = *values.left;
    if (values.right) difference["found"] = *values.right;
  }
  object["message"] = Printable(finding.message);
  object["advice"] = words.advice;
  return object;
}

std::string TextAt(const JsonValue& object, const char* key) {
  return object.at(key).get<std::string>();
}

std::string CheckLine(const std::string& outcome, const JsonValue& check,
                      const std::string& text, bool colour) {
  const std::map<std::string, int> colours = {
      {"passed", 32}, {"skipped", 2}, {"warning", 33}, {"fault", 31}};
  return fmt::format("  {}{:<13}{}\n",
                     OutcomeLabel(outcome, colours.at(outcome), colour),
                     TextAt(check, "check"), text);
}

std::string FindingLines(const JsonValue& check, const JsonValue& finding,
                         bool colour) {
  std::string heading = TextAt(finding, "rule");
  if (finding.contains("call")) heading += " in " + TextAt(finding, "call");
  return CheckLine(TextAt(finding, "severity"), check, heading, colour) +
         fmt::format("{0:6}{1}\n{0:6}{2}\n", "", TextAt(finding, "message"),
                     TextAt(finding, "advice"));
}

}  // namespace

JsonValue CheckResult(std::string_view check, const std::string& summary,
                      std::span<const Finding> findings) {
  const bool failed = std::ranges::any_of(findings, [](const Finding& finding) {
    return !WordsOf(finding.rule).is_warning;
  });
  JsonValue result = {{"check", check},
                      {"outcome", failed ? "failed" : "passed"},
                      {"summary", failed ? "" : Printable(summary)},
                      {"findings", JsonValue::array()}};
  for (const Finding& finding : findings)
    result["findings"].push_back(FindingJson(finding));
  return result;
}

JsonValue SkippedCheck(std::string_view check, const std::string& why) {
  JsonValue result = CheckResult(check, why, {});
  result["outcome"] = "skipped";
  return result;
}

bool Failed(const JsonValue& check) {
  return TextAt(check, "outcome") == "failed";
}

std::string SubjectText(const JsonValue& subject, bool colour) {
  std::string text = Printable(TextAt(subject, "subject")) + '\n';
  for (const JsonValue& check : subject.at("checks")) {
    if (!Failed(check)) {
      text += CheckLine(TextAt(check, "outcome"), check,
                        TextAt(check, "summary"), colour);
    }
    for (const JsonValue& finding : check.at("findings")) {
      text += FindingLines(check, finding, colour);
    }
  }
  return text;
}

std::string TotalsText(const JsonValue& report) {
  std::map<std::string, size_t> counts;
  for (const JsonValue& subject : report.at("subjects")) {
    if (subject.contains("error")) ++counts["unreadable"];
    for (const JsonValue& check : subject.at("checks")) {
      for (const JsonValue& finding : check.at("findings"))
        ++counts[TextAt(finding, "severity")];
    }
  }
  const size_t unreadable = counts["unreadable"];
  return fmt::format(
      "{}, with seed {}: {}, {}{}\n", Printable(TextAt(report, "game")),
      report.at("seed").get<uint64_t>(),
      Counted(counts["fault"], "fault", "faults"),
      Counted(counts["warning"], "warning", "warnings"),
      unreadable == 0
          ? ""
          : ", " + Counted(unreadable, "unreadable file", "unreadable files"));
}

}  // namespace retake::conformance
