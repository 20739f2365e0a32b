#include "sim_server/timeline/impact/comparison.h"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>
#include <utility>

namespace retake {
namespace {

constexpr size_t kMostLines = 100;
constexpr int kMostTrailsInALine = 8;

// Where the trail was last seen up to `tick`, or else first seen.
void PlaceOnTrail(const v1::Trail& trail, v1::Consequence& line) {
  for (const v1::Trail::Point& point : trail.points()) {
    if (line.has_at() && point.tick() > line.tick()) break;
    line.mutable_at()->set_x(point.x());
    line.mutable_at()->set_z(point.z());
  }
}

}  // namespace

void Comparison::Add(Gravity gravity, std::string_view kind, Tick tick,
                     std::string text, uint32_t player,
                     std::span<const EntityId> entities) {
  v1::Consequence line;
  line.set_kind(std::string(kind));
  line.set_tick(tick);
  line.set_text(std::move(text));
  line.set_player(player);
  line.mutable_entities()->Add(entities.begin(), entities.end());
  lines_.emplace_back(gravity, std::move(line));
}

void Comparison::AddFailure(Tick missing, std::string_view why) {
  Add(Gravity::kError, "error", std::max<Tick>(missing, 1) - 1,
      fmt::format("the game stops at {}: {}", Clock(missing), why));
}

void Comparison::WriteTo(v1::ImpactReport& report) {
  std::ranges::stable_sort(lines_, {}, [](const auto& line) {
    return std::tuple(line.first, -line.second.entities_size(),
                      line.second.tick());
  });
  lines_.resize(std::min(lines_.size(), kMostLines));
  for (auto& [gravity, line] : lines_) {
    for (int i = 0; i < std::min(line.entities_size(), kMostTrailsInALine);
         ++i) {
      v1::Trail now = after.TrailOf(line.entities(i));
      v1::Trail then = before.TrailOf(line.entities(i));
      if (!line.has_at()) PlaceOnTrail(now.points().empty() ? then : now, line);
      if (!now.points().empty()) *line.add_new_trails() = std::move(now);
      if (!then.points().empty()) *line.add_old_trails() = std::move(then);
    }
    *report.add_changes() = std::move(line);
  }
}

std::string Comparison::Clock(Tick tick) const {
  // A step's events carry the next tick, which should not make 5:00 into 5:01.
  const uint64_t milliseconds =
      uint64_t{std::max<Tick>(tick, 1) - 1} * tick_ms_;
  return ClockTime((milliseconds + 999) / 1000, 1000);
}

}  // namespace retake
