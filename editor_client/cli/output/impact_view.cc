#include "editor_client/cli/output/impact_view.h"

#include <fmt/format.h>

#include <string>
#include <vector>

#include "common/text.h"
#include "common/units.h"
#include "editor_client/cli/output/json_object.h"
#include "editor_client/cli/output/status_view.h"
#include "editor_client/cli/output/table.h"
#include "editor_client/cli/output/terminal.h"

namespace retake::cli {
namespace {

std::string PartingTime(const v1::ImpactReport& report, uint32_t tick_ms) {
  return ClockAndTick(report.first_difference(), tick_ms);
}

std::string ConsequenceLines(const v1::ImpactReport& report, uint32_t tick_ms) {
  Table table({{"Time", true}, {"Kind"}, {"What changed, worst first"}});
  for (const v1::Consequence& change : report.changes())
    table.AddRow(
        {ClockTime(change.tick(), tick_ms), change.kind(), change.text()});
  std::string text =
      report.changes().empty()
          ? "The states differ, but nobody's fate, path or standing does.\n"
          : "\n" + table.ToString();
  if (!report.first_fields().empty()) text += "\nThe first fields to differ:\n";
  for (const std::string& field : report.first_fields())
    text += fmt::format("  {}\n", Printable(field));
  return text;
}

std::string ImpactText(const v1::ImpactReport& report, uint32_t tick_ms) {
  if (!report.has_first_difference()) {
    return Inked(Ink::kGreen,
                 fmt::format(
                     "No change: take {} plays as shown, to its end at {}.",
                     Quoted(report.take()),
                     ClockTime(report.end_tick(), tick_ms))) +
           "\n";
  }
  return Inked(Ink::kRed, fmt::format("Take {} plays differently from {}.",
                                      Quoted(report.take()),
                                      PartingTime(report, tick_ms))) +
         "\n" + ConsequenceLines(report, tick_ms);
}

Output ShowEachTake(const v1::ImpactReports& reports, uint32_t tick_ms,
                    const std::string& heading, std::string_view advice) {
  Table table({{"Take"}, {"Length", true}, {heading}});
  std::string details;
  std::vector<std::string> takes;
  std::vector<std::string> changed;
  for (const v1::ImpactReport& report : reports.takes()) {
    takes.push_back(JsonOf(report));
    table.AddRow({report.take(), ClockTime(report.end_tick(), tick_ms),
                  report.has_first_difference()
                      ? "differs from " + PartingTime(report, tick_ms)
                      : "unchanged"});
    if (!report.has_first_difference()) continue;
    changed.push_back(JsonString(report.take()));
    details += "\n" + ImpactText(report, tick_ms);
  }
  if (!changed.empty()) details += advice;
  return {takes.empty()
              ? "No takes yet, so there is nothing to change.\n"
              : fmt::format("{} of {} changed.\n\n{}{}", changed.size(),
                            Counted(takes.size(), "take", "takes"),
                            table.ToString(), details),
          JsonObject()
              .Json("changed", JsonArray(changed))
              .Json("takes", JsonArray(takes))
              .Finish()};
}

}  // namespace

Output ShowImpact(const v1::ImpactReport& report, uint32_t tick_ms) {
  return {ImpactText(report, tick_ms), JsonOf(report)};
}

Output ShowImpacts(const v1::ImpactReports& reports, uint32_t tick_ms) {
  return ShowEachTake(
      reports, tick_ms, "On today's scenario",
      "\n`retake take switch NAME` shows a take, to seek in or re-simulate.\n");
}

Output ShowReload(const v1::ImpactReports& reports,
                  const v1::SessionStatus& status) {
  Output output =
      ShowEachTake(reports, status.tick_ms(), "With the new build",
                   "\nThe takes now show the new build's course.\n");
  output.text.insert(0, "Reloaded the game. ");
  if (!status.notice().empty())
    output.text += Inked(Ink::kRed, Printable(status.notice())) + "\n";
  return output;
}

Output ShowComparison(const v1::ImpactReport& report, std::string_view before,
                      std::string_view after, uint32_t tick_ms) {
  if (!report.has_first_difference()) {
    return {
        fmt::format("Takes {} and {} are the same up to {}, the earlier end.\n",
                    Quoted(before), Quoted(after),
                    ClockTime(report.end_tick(), tick_ms)),
        JsonOf(report)};
  }
  return {
      fmt::format("Takes {0} and {1} part at {2}. \"Before\" is {0}, and "
                  "\"now\" is {1}.\n{3}",
                  Quoted(before), Quoted(after), PartingTime(report, tick_ms),
                  ConsequenceLines(report, tick_ms)),
      JsonOf(report)};
}

}  // namespace retake::cli
