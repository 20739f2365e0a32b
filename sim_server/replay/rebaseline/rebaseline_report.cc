#include "sim_server/replay/rebaseline/rebaseline_report.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "common/text.h"
#include "sim_server/replay/console.h"
#include "sim_server/replay/json_line.h"
#include "sim_server/replay/reports/text_report.h"

namespace retake {
namespace {

struct RebaselineWording {
  const char* key;
  const char* label;
  int ansi_colour;
};

// Indexed by Rebaselined::Result.
constexpr std::array<RebaselineWording, 4> kRebaselineWordings = {
    {{"unchanged", "unchanged", 32},
     {"rewritten", "rewritten", 33},
     {"would_change", "out of date", 33},
     {"left", "left alone", 31}}};

const RebaselineWording& WordingOf(const Rebaselined& entry) {
  return kRebaselineWordings.at(static_cast<size_t>(entry.result));
}

JsonValue RebaselinedJson(const Rebaselined& entry) {
  JsonValue object = {{"file", entry.file},
                      {"ok", entry.exit_code == 0},
                      {"result", WordingOf(entry).key},
                      {"changes", entry.changes}};
  if (!entry.reason.empty()) object["reason"] = entry.reason;
  const auto verdict = JsonValueOf(entry.verdict);
  for (const char* key : {"first_divergence", "fields_tick", "fields",
                          "expectations", "impact"}) {
    if (verdict.contains(key)) object[key] = verdict[key];
  }
  return object;
}

}  // namespace

std::string RebaselinedLines(const Rebaselined& entry, bool colour) {
  const RebaselineWording& wording = WordingOf(entry);
  std::string text = fmt::format(
      "{} {}{}{}\n", OutcomeLabel(wording.label, wording.ansi_colour, colour),
      Printable(entry.file), entry.reason.empty() ? "" : ": ",
      Printable(entry.reason));
  if (entry.result == Rebaselined::Result::kUnchanged) return text;
  if (!entry.changes.empty()) {
    text += fmt::format("  {}: {}.\n",
                        entry.result == Rebaselined::Result::kRewritten
                            ? "Changed"
                            : "Would change",
                        fmt::join(entry.changes, "; "));
  }
  return text + VerdictDetails(entry.verdict);
}

std::string RebaselineSummary(std::span<const Rebaselined> entries) {
  std::vector<std::string> counts;
  for (const RebaselineWording& wording : kRebaselineWordings) {
    const auto count =
        std::ranges::count_if(entries, [&](const Rebaselined& entry) {
          return &WordingOf(entry) == &wording;
        });
    if (count > 0) counts.push_back(fmt::format("{} {}", count, wording.label));
  }
  return fmt::format("{}: {}\n", Counted(entries.size(), "replay", "replays"),
                     fmt::join(counts, ", "));
}

std::string RebaselineJson(std::span<const Rebaselined> entries) {
  JsonValue report = {{"ok", true}, {"replays", JsonValue::array()}};
  for (const Rebaselined& entry : entries) {
    if (entry.exit_code != 0) report["ok"] = false;
    report["replays"].push_back(RebaselinedJson(entry));
  }
  return JsonLine(report);
}

}  // namespace retake
