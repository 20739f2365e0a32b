#include "editor_client/cli/output/status_view.h"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <vector>

#include "common/json/writer.h"
#include "common/status.h"
#include "common/text.h"
#include "common/units.h"
#include "editor_client/cli/output/json_object.h"
#include "editor_client/cli/output/table.h"
#include "editor_client/cli/output/terminal.h"

namespace retake::cli {
namespace {

constexpr int kReasonsShown = 5;
constexpr size_t kMarkersShown = 6;

struct StatusLook {
  v1::TickStatus status;
  // Tells the statuses apart where there is no colour.
  char mark;
  Ink ink;
};

// Worst first.
constexpr std::array<StatusLook, 3> kLooks = {{
    {v1::TICK_STATUS_INVALID, 'x', Ink::kRed},
    {v1::TICK_STATUS_ACCEPTABLE, '~', Ink::kAmber},
    {v1::TICK_STATUS_VALID, '=', Ink::kGreen},
}};

const StatusLook& LookOf(v1::TickStatus status) {
  const auto* found = std::ranges::find(kLooks, status, &StatusLook::status);
  return found != kLooks.end() ? *found : kLooks.front();
}

std::string InkedCells(std::string_view cells) {
  std::string text;
  while (!cells.empty()) {
    const std::string_view run =
        cells.substr(0, cells.find_first_not_of(cells.front()));
    text += Inked(
        std::ranges::find(kLooks, run.front(), &StatusLook::mark)->ink, run);
    cells.remove_prefix(run.size());
  }
  return text;
}

std::string PaceText(const v1::Pace& pace) {
  const double speed = pace.speed() > 0 ? pace.speed() : 1;
  return fmt::format("{} at {} speed", pace.backwards() ? " backwards" : "",
                     pace.fastest() ? "full" : fmt::format("{:g}x", speed));
}

std::string RecoveryLines() {
  return "The scenario and the takes are kept. The ways out:\n"
         "  retake recover retry        try to stop again\n"
         "  retake recover reload       go back to the last opened or saved "
         "scenario\n"
         "  retake recover rescue FILE  first write a copy of the scenario as "
         "it is\n";
}

std::string Bar(const v1::SessionStatus& status) {
  const size_t cells =
      std::clamp<size_t>(TerminalColumns(STDOUT_FILENO), 40, 80) - 20;
  const std::string start =
      fmt::format("  {} [", ClockTime(0, status.tick_ms()));
  std::string text = fmt::format(
      "{}{}] {}\n", start, InkedCells(TimelineCells(status.ranges(), cells)),
      ClockTime(status.end_tick(), status.tick_ms()));
  std::string pointers;
  const auto point = [&](Tick tick, char mark) {
    const size_t column =
        start.size() + tick * (cells - 1) / std::max(status.end_tick(), 1U);
    pointers.resize(std::max(pointers.size(), column + 1), ' ');
    pointers[column] = mark;
  };
  for (const v1::Marker& marker : status.markers()) point(marker.tick(), '|');
  if (IsTesting(status)) point(status.tick(), '^');
  return pointers.empty() ? text : text + pointers + "\n";
}

std::string MarkerLine(const v1::SessionStatus& status) {
  std::vector<std::string> shown;
  for (const v1::Marker& marker : status.markers()) {
    if (shown.size() == kMarkersShown) {
      shown.push_back(
          fmt::format("and {} more", status.markers().size() - shown.size()));
      break;
    }
    shown.push_back(fmt::format("{} at {}", Printable(marker.name()),
                                ClockTime(marker.tick(), status.tick_ms())));
  }
  return fmt::format("  | {:<10} {}\n", "markers", fmt::join(shown, ", "));
}

std::string CheckLine(const v1::CheckStatus& check, uint32_t tick_ms) {
  if (!check.finished()) {
    return fmt::format(
        "Check: running, {}% done.\n",
        uint64_t{100} * check.done() / std::max(check.total(), 1U));
  }
  if (!check.has_first_difference()) return "Check: nothing has changed.\n";
  return fmt::format(
      "Check: the play-test differs from {}; `retake impact` says how.\n",
      ClockAndTick(check.first_difference(), tick_ms));
}

std::string RangeLines(const v1::Range& range, uint32_t tick_ms) {
  const StatusLook& look = LookOf(range.status());
  std::string text = fmt::format(
      "  {} {} to {} (ticks {} to {})\n",
      Inked(look.ink,
            fmt::format("{} {:<10}", look.mark, EnumName(range.status()))),
      ClockTime(range.from(), tick_ms), ClockTime(range.to(), tick_ms),
      range.from(), range.to());
  for (int i = 0; i < std::min(range.reasons_size(), kReasonsShown); ++i) {
    const v1::Reason& reason = range.reasons(i);
    text += fmt::format("      {}{}{}\n", Printable(reason.author()),
                        reason.author().empty() ? "" : ": ",
                        Printable(reason.edit()));
  }
  if (range.reasons_size() > kReasonsShown) {
    text += fmt::format("      and {} more, which --json lists\n",
                        range.reasons_size() - kReasonsShown);
  }
  return text;
}

}  // namespace

bool IsTesting(const v1::SessionStatus& status) {
  return status.mode() != v1::MODE_DESIGN && status.mode() != v1::MODE_RECOVERY;
}

std::string ClockAndTick(Tick tick, uint32_t tick_ms) {
  return fmt::format("{} (tick {})", ClockTime(tick, tick_ms), tick);
}

std::string ShowWarnings(const std::vector<std::string>& warnings,
                         std::string& text) {
  std::vector<std::string> items;
  for (const std::string& warning : warnings) {
    text += fmt::format("{} {}\n", Inked(Ink::kAmber, "Warning:"),
                        Printable(warning));
    items.push_back(JsonString(warning));
  }
  return JsonArray(items);
}

std::string TimelineCells(
    const google::protobuf::RepeatedPtrField<v1::Range>& ranges, size_t cells) {
  if (ranges.empty()) return "";
  const size_t ticks = size_t{ranges.rbegin()->to()} + 1;
  std::vector<const StatusLook*> looks(cells, &kLooks.back());
  for (const v1::Range& range : ranges) {
    const size_t end =
        std::min(cells, ((range.to() + 1) * cells + ticks - 1) / ticks);
    for (size_t cell = range.from() * cells / ticks; cell < end; ++cell) {
      looks[cell] = std::min(looks[cell], &LookOf(range.status()));
    }
  }
  std::string text;
  for (const StatusLook* look : looks) text += look->mark;
  return text;
}

std::string Headline(const v1::SessionStatus& status) {
  return fmt::format("{}  (revision {}{})",
                     Inked(Ink::kBold, status.scenario().empty()
                                           ? "Untitled"
                                           : Printable(status.scenario())),
                     status.revision(), status.dirty() ? ", unsaved" : "");
}

std::string PlayheadText(const v1::SessionStatus& status) {
  return fmt::format(
      "{} (tick {} of {}), {}", ClockTime(status.tick(), status.tick_ms()),
      status.tick(), status.end_tick(),
      Inked(LookOf(status.tick_status()).ink, EnumName(status.tick_status())));
}

std::string ModeLine(const v1::SessionStatus& status) {
  std::string line = "Mode " + EnumName(status.mode());
  if (status.mode() == v1::MODE_PLAYBACK) line += PaceText(status.pace());
  if (!status.take().empty()) line += ", take " + Quoted(status.take());
  if (IsTesting(status)) line += ", at " + PlayheadText(status);
  return line;
}

std::string FailureLine(const v1::Transition& failure) {
  const std::string way = failure.to() == v1::MODE_DESIGN
                              ? "Stop"
                              : "Entering " + EnumName(failure.to());
  return fmt::format("{} while {}: {}", Inked(Ink::kRed, way + " failed"),
                     Printable(failure.doing()), Printable(failure.cause()));
}

absl::StatusOr<Output> ShowStatus(
    const absl::StatusOr<v1::SessionStatus>& status, std::string_view done) {
  RETURN_IF_ERROR(status.status());
  std::string text = done.empty() ? "" : Printable(done) + "\n";
  text += Headline(*status) + "\n" + ModeLine(*status) + "\n";
  if (status->detached()) {
    text +=
        fmt::format("{} the others are at {}; `retake follow` joins them.\n",
                    Inked(Ink::kAmber, "Private playhead:"),
                    ClockTime(status->shared_tick(), status->tick_ms()));
  }
  if (!status->ranges().empty()) text += Bar(*status);
  if (!status->markers().empty()) text += MarkerLine(*status);
  for (const v1::Range& range : status->ranges())
    text += RangeLines(range, status->tick_ms());
  if (status->has_check())
    text += CheckLine(status->check(), status->tick_ms());
  if (!status->notice().empty()) {
    text += fmt::format("{} {}\n", Inked(Ink::kAmber, "Notice:"),
                        Printable(status->notice()));
  }
  if (status->has_failure()) text += FailureLine(status->failure()) + "\n";
  if (status->mode() == v1::MODE_RECOVERY) text += RecoveryLines();
  return Output{text, JsonOf(*status)};
}

std::string ActionLines(const v1::SessionStatus& status, bool with_reasons) {
  Table table({{"Action"}, {"Available"}, {""}});
  std::vector<std::string> open;
  for (const v1::Availability& action : status.actions()) {
    std::string name = EnumName(action.action());
    std::ranges::replace(name, '_', '-');
    table.AddRow({name, action.available() ? "yes" : "no",
                  action.available() ? action.subject() : action.why_not()});
    if (action.available()) open.push_back(name);
  }
  if (with_reasons) return table.ToString();
  if (open.empty()) open.emplace_back("nothing");
  return fmt::format(
      "Available: {}. `retake status --actions` gives the reasons.\n",
      fmt::join(open, ", "));
}

}  // namespace retake::cli
