#include "sim_server/replay/page/course.h"

#include <algorithm>
#include <set>
#include <utility>

#include "common/status.h"
#include "sim_server/game/advance.h"
#include "sim_server/replay/clip/screening.h"
#include "sim_server/replay/page/film.h"
#include "sim_server/replay/page/happenings.h"
#include "sim_server/replay/page/tally.h"

namespace retake {
namespace {

constexpr size_t kChartSamples = 100;
constexpr int kMostPageMarkers = 200;

JsonValue CourseHeading(const Replay& replay) {
  const v1::ReplayHeader& header = replay.header;
  JsonValue markers = JsonValue::array();
  for (const v1::Marker& marker : header.markers()) {
    if (markers.size() == kMostPageMarkers) break;
    markers.push_back({{"tick", marker.tick()},
                       {"name", marker.name()},
                       {"author", marker.author()},
                       {"note", marker.note()}});
  }
  return {{"scenario", header.scenario().info().name()},
          {"take", header.take()},
          {"note", header.note()},
          {"markers", markers},
          {"end_tick", replay.end_tick()},
          {"tick_ms", header.rules().tick_ms()}};
}

// The failure or, for want of one, the worst that another scenario changed.
std::optional<Tick> TurningPoint(const v1::Verdict& verdict, Tick last) {
  if (verdict.has_failure_tick()) return std::min(verdict.failure_tick(), last);
  if (verdict.impact().changes().empty()) return std::nullopt;
  return std::min(verdict.impact().changes(0).tick(), last);
}

// Adds the charts and pictures, as far as the game's scenes give any. Only a
// failure to play is an error.
absl::Status WatchCourse(Screening& screening, const Replay& replay,
                         const v1::Verdict& verdict, const CoursePlan& plan,
                         JsonValue& course) {
  const Tick last = course["last_tick"];
  const std::optional<Tick> failure = TurningPoint(verdict, last);
  const std::set<Tick> filmed =
      FilmTicks(last, failure, plan.allowance.pictures);
  std::set<Tick> counted = FilmTicks(last, std::nullopt, kChartSamples);
  counted.insert(filmed.begin(), filmed.end());

  Tally tally(screening.statics());
  Film film;
  for (const Tick tick : counted) {
    RETURN_IF_ERROR(screening.PlayTo(tick));
    absl::StatusOr<v1::Scene> scene = screening.run().world().Render();
    if (!scene.ok()) {
      course["no_film"] = MessageOf(scene.status());
      return screening.PlayTo(last);
    }
    tally.Count(tick, *scene);
    if (filmed.contains(tick)) film.Keep(tick, *std::move(scene));
  }
  course["tally"] = tally.ToValue();
  if (failure) {
    film.Focus(
        Suspects(verdict, *failure, replay.inputs, screening.run().events()),
        *failure);
  }
  const absl::StatusOr<JsonValue> pictures =
      std::move(film).Develop(plan.allowance.picture_size);
  if (pictures.ok()) {
    course["film"] = *pictures;
  } else {
    course["no_film"] = MessageOf(pictures.status());
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<std::string> RecordCourse(const v1::Verdict& verdict,
                                         const CoursePlan& plan,
                                         const PageSources& sources,
                                         const TickReporter& reporter) {
  ASSIGN_OR_RETURN(const Replay replay, ReadReplayFile(verdict.file()));
  if (verdict.end_tick() != 0 && verdict.end_tick() != replay.end_tick()) {
    return BadInput("the file has changed since it was checked");
  }
  JsonValue course = CourseHeading(replay);
  if (!plan.play) return JsonLine(course);

  const Tick last = std::min(plan.stop.value_or(UINT32_MAX), replay.end_tick());
  course["last_tick"] = last;
  ASSIGN_OR_RETURN(
      Screening screening,
      Screening::Start(replay, sources.scenario, sources.make_game, reporter));
  RETURN_IF_ERROR(WatchCourse(screening, replay, verdict, plan, course));
  course["happenings"] = Happenings(
      InputsBetween(replay.inputs, 0, last + 1), screening.run().events(),
      {.end_tick = replay.end_tick(),
       .around = TurningPoint(verdict, last).value_or(last),
       .most = plan.allowance.happenings});
  return JsonLine(course);
}

}  // namespace retake
