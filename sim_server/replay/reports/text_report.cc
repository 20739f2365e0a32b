#include "sim_server/replay/reports/text_report.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <iostream>

#include "common/text.h"
#include "common/units.h"
#include "sim_server/replay/console.h"
#include "sim_server/replay/reports/outcomes.h"

namespace retake {
namespace {

std::string MismatchLines(const v1::Verdict& verdict) {
  if (verdict.fields().empty()) return "";
  const auto shown = [](bool present, const std::string& value) {
    return present ? "'" + Printable(value) + "'" : "absent";
  };
  std::string text = fmt::format(
      "  At {}, {}:\n",
      TickAndClock(verdict.fields_tick(), verdict.rules().tick_ms()),
      Counted(verdict.fields_total(), "field differs", "fields differ"));
  for (const v1::FieldMismatch& field : verdict.fields()) {
    text += fmt::format("    {} is {} in the replay and {} in the game\n",
                        Printable(field.name()),
                        shown(field.has_recorded(), field.recorded()),
                        shown(field.has_played(), field.played()));
  }
  const int64_t more = int64_t{verdict.fields_total()} - verdict.fields_size();
  return more > 0 ? text + fmt::format("    and {} more\n", more) : text;
}

std::string ExpectationResultLines(const v1::Verdict& verdict) {
  std::string text;
  for (const v1::ExpectationResult& result : verdict.expectations()) {
    const char* if_not_ok = result.has_tick() ? "broken" : "unmet";
    text += fmt::format("  {:<6}  {}{}{}\n", result.ok() ? "holds" : if_not_ok,
                        Printable(result.text()),
                        result.message().empty() ? "" : ": ",
                        Printable(result.message()));
  }
  return text;
}

std::string VerdictImpactLines(const v1::Verdict& verdict) {
  if (!verdict.has_impact()) return "";
  const v1::ImpactReport& impact = verdict.impact();
  if (!impact.has_first_difference()) {
    return fmt::format(
        "  It plays as on its own scenario, up to {}.\n",
        TickAndClock(impact.end_tick(), verdict.rules().tick_ms()));
  }
  std::string text = fmt::format(
      "  It plays differently from {}{}\n",
      TickAndClock(impact.first_difference(), verdict.rules().tick_ms()),
      impact.changes().empty()
          ? ", but nobody's fate, path or standing changes."
          : ". Worst first:");
  for (const v1::Consequence& change : impact.changes()) {
    text += fmt::format("    {:>7}  {:<13}  {}\n",
                        ClockTime(change.tick(), verdict.rules().tick_ms()),
                        Printable(change.kind()), Printable(change.text()));
  }
  if (!impact.first_fields().empty()) text += "  The first fields to differ:\n";
  for (const std::string& field : impact.first_fields()) {
    text += fmt::format("    {}\n", Printable(field));
  }
  return text;
}

}  // namespace

std::string VerdictDetails(const v1::Verdict& verdict) {
  return MismatchLines(verdict) + ExpectationResultLines(verdict) +
         VerdictImpactLines(verdict);
}

void PrintVerdict(const v1::Verdict& verdict, bool quiet) {
  const bool error = verdict.outcome() == v1::OUTCOME_UNREADABLE;
  if (quiet && !error) return;
  const OutcomeTraits& traits = TraitsOf(verdict.outcome());
  const bool colour = TakesColour(error ? STDERR_FILENO : STDOUT_FILENO);
  (error ? std::cerr : std::cout)
      << fmt::format("{} {}: {}\n{}",
                     OutcomeLabel(traits.label, traits.ansi_colour, colour),
                     Printable(verdict.file()), Printable(verdict.message()),
                     VerdictDetails(verdict))
      << std::flush;
}

std::string ReportSummary(const v1::Verdicts& report) {
  std::string line = Counted(report.replays_size(), "replay", "replays");
  if (report.has_shard()) {
    line += fmt::format(" of {}, in shard {}/{}", report.shard().corpus_size(),
                        report.shard().index(), report.shard().count());
  }
  char separator = ':';
  for (const OutcomeTraits& traits : AllOutcomeTraits()) {
    const auto count = std::ranges::count(report.replays(), traits.outcome,
                                          &v1::Verdict::outcome);
    if (count == 0) continue;
    line += fmt::format("{} {} {}", separator, count, traits.label);
    separator = ',';
  }
  return line + "\n";
}

}  // namespace retake
