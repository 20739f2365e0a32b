#include "sim_server/replay/page/page.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "common/json/writer.h"
#include "common/status.h"
#include "sim_server/replay/clip/screening.h"
#include "sim_server/replay/json_line.h"
#include "sim_server/replay/page/course.h"
#include "sim_server/replay/page/markup.h"
#include "sim_server/replay/reports/outcomes.h"

namespace retake {
namespace {

// These bound the size of a page and the time that it takes.
constexpr size_t kMostPlayedForPage = 100;
constexpr size_t kPicturesOfFailures = 300;
constexpr size_t kPicturesOfPasses = 100;
constexpr size_t kPageHappenings = 20'000;
// Drawing takes time that a limit meant for playing does not allow for.
constexpr double kLeastPageSeconds = 30;

// For each of `count` replays that failed, or that passed.
Allowance AllowanceAmong(size_t count, bool failed) {
  const size_t pictures =
      failed ? std::clamp<size_t>(kPicturesOfFailures / count, 6, 48)
             : std::clamp<size_t>(kPicturesOfPasses / count, 2, 24);
  return {.pictures = pictures,
          .picture_size = pictures >= 12 ? 512 : 320,
          .happenings = std::min<size_t>(
              kPageHappenings / count / (failed ? 1 : 2), 2000)};
}

bool GameStopped(const v1::Verdict& verdict) {
  return verdict.outcome() == v1::OUTCOME_GAME_FAILED ||
         TellsOfDeadChild(verdict);
}

// The failure's own tick may be one that the game never arrived at.
Tick LastTickSurvived(const v1::Verdict& verdict) {
  return verdict.ticks_checked() == 0
             ? verdict.failure_tick()
             : std::min(verdict.failure_tick(), verdict.ticks_checked() - 1);
}

// One replay's part of the page.
struct PageEntry {
  const v1::Verdict* verdict;
  CoursePlan plan = {};
  std::string course = "null";
  // Why it was not played.
  std::string excuse = {};
};

std::string ExcuseFromPlaying(const v1::Verdict& verdict,
                              bool scenario_missing) {
  if (verdict.outcome() == v1::OUTCOME_UNREADABLE) return "it cannot be read";
  if (verdict.outcome() == v1::OUTCOME_OTHER_RULES) {
    return "other rules recorded it";
  }
  if (GameStopped(verdict) && !verdict.has_failure_tick()) {
    return "the game did not get to its first tick";
  }
  return scenario_missing ? "the scenario that it was tested with was not given"
                          : "";
}

// Failures come first, in the page and in its allowances, and among them those
// that have something to show.
std::vector<PageEntry> PlanEntries(const v1::Verdicts& verdicts,
                                   const PageSources& sources) {
  std::vector<PageEntry> entries;
  for (const v1::Verdict& verdict : verdicts.replays()) {
    entries.push_back(
        {.verdict = &verdict,
         .excuse = ExcuseFromPlaying(
             verdict, verdicts.has_scenario() && sources.scenario == nullptr)});
  }
  std::ranges::stable_sort(entries, {}, [](const PageEntry& entry) {
    return std::pair(entry.verdict->ok(), !entry.excuse.empty());
  });
  size_t failures = 0;
  size_t passes = 0;
  for (PageEntry& entry : entries) {
    if (entry.excuse.empty() && failures + passes == kMostPlayedForPage) {
      entry.excuse = fmt::format(
          "a page plays {} replays at most; check this one alone to see more",
          kMostPlayedForPage);
    }
    entry.plan.play = entry.excuse.empty();
    if (entry.plan.play) ++(entry.verdict->ok() ? passes : failures);
  }
  for (PageEntry& entry : entries) {
    if (!entry.plan.play) continue;
    const v1::Verdict& verdict = *entry.verdict;
    entry.plan.allowance =
        AllowanceAmong(verdict.ok() ? passes : failures, !verdict.ok());
    if (GameStopped(verdict)) entry.plan.stop = LastTickSurvived(verdict);
  }
  return entries;
}

// A child that fails is followed by one that attempts less: it stops short of
// the mishap, or else only reads the file.
void QueueCourse(ChildPool& pool, PageEntry& entry, const PageSources& sources,
                 bool first_attempt) {
  pool.Add(
      [&](const TickReporter& reporter) {
        return RecordCourse(*entry.verdict, entry.plan, sources, reporter);
      },
      [&, first_attempt](ChildResult result) {
        if (result.output.ok()) {
          entry.course = *std::move(result.output);
          return;
        }
        if (!entry.plan.play) return;
        entry.plan.stop = LastWholeTick(result);
        if (!first_attempt || !entry.plan.stop) {
          entry.plan.play = false;
          entry.excuse = MessageOf(result.output.status());
        }
        QueueCourse(pool, entry, sources, /*first_attempt=*/false);
      });
}

std::string EntryJson(const PageEntry& entry) {
  v1::Verdict verdict = *entry.verdict;
  for (v1::Consequence& change : *verdict.mutable_impact()->mutable_changes()) {
    change.clear_entities();
    change.clear_old_trails();
    change.clear_new_trails();
  }
  if (!entry.verdict->has_impact()) verdict.clear_impact();
  return fmt::format(R"({{"verdict":{},"excuse":{},"course":{}}})",
                     ToJson(verdict, {.defaults = true}),
                     JsonLine(entry.excuse), entry.course);
}

}  // namespace

absl::StatusOr<std::string> ReportPage(const v1::Verdicts& verdicts,
                                       const PageSources& sources) {
  std::vector<PageEntry> entries = PlanEntries(verdicts, sources);
  ChildOptions options = sources.children;
  options.timeout_per_tick = true;
  options.timeout_seconds =
      std::max(options.timeout_seconds, kLeastPageSeconds);
  ChildPool pool(options);
  for (PageEntry& entry : entries) {
    QueueCourse(pool, entry, sources, /*first_attempt=*/true);
  }
  RETURN_IF_ERROR(pool.Drain());

  v1::Verdicts run = verdicts;
  run.clear_replays();
  std::vector<std::string> parts;
  parts.reserve(entries.size());
  for (const PageEntry& entry : entries) parts.push_back(EntryJson(entry));
  return PageMarkup(verdicts, fmt::format(R"({{"run":{},"entries":[{}]}})",
                                          ToJson(run, {.defaults = true}),
                                          fmt::join(parts, ",")));
}

}  // namespace retake
