#include "sim_server/replay/reports/junit_report.h"

#include <fmt/format.h>

#include <pugixml.hpp>
#include <sstream>

#include "absl/strings/str_replace.h"
#include "common/json/writer.h"
#include "common/text.h"
#include "sim_server/replay/reports/outcomes.h"
#include "sim_server/replay/reports/text_report.h"

namespace retake {
namespace {

// Beyond control characters, XML has no way to hold these two.
std::string FitForXml(const std::string& printable) {
  return absl::StrReplaceAll(
      printable, {{"\xef\xbf\xbe", "\\ufffe"}, {"\xef\xbf\xbf", "\\uffff"}});
}

void SetJunitTime(pugi::xml_node node, double seconds) {
  node.append_attribute("time") = fmt::format("{:.3f}", seconds).c_str();
}

void AddJunitCase(const v1::Verdict& verdict, pugi::xml_node suite) {
  pugi::xml_node test = suite.append_child("testcase");
  test.append_attribute("classname") = "replays";
  test.append_attribute("name") = FitForXml(Printable(verdict.file())).c_str();
  SetJunitTime(test, verdict.seconds());
  const char* problem = TraitsOf(verdict.outcome()).junit_element;
  const std::string message = FitForXml(Printable(verdict.message()));
  pugi::xml_node account =
      test.append_child(problem != nullptr ? problem : "system-out");
  if (problem != nullptr) {
    account.append_attribute("type") = EnumName(verdict.outcome()).c_str();
    account.append_attribute("message") = message.c_str();
  }
  account.text() =
      (message + "\n" + FitForXml(VerdictDetails(verdict))).c_str();
}

}  // namespace

std::string JunitReport(const v1::Verdicts& report) {
  pugi::xml_document document;
  pugi::xml_node suite =
      document.append_child("testsuites").append_child("testsuite");
  double seconds = 0;
  for (const v1::Verdict& verdict : report.replays()) {
    AddJunitCase(verdict, suite);
    seconds += verdict.seconds();
  }
  suite.append_attribute("name") = "retake-replay";
  suite.append_attribute("tests") = report.replays_size();
  suite.append_attribute("failures") = suite.select_nodes("*/failure").size();
  suite.append_attribute("errors") = suite.select_nodes("*/error").size();
  SetJunitTime(suite, seconds);
  std::ostringstream text;
  document.save(text, "  ");
  return text.str();
}

}  // namespace retake
