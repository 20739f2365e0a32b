#include <algorithm>
#include <map>
#include <tuple>

#include "common/scene_lookup.h"
#include "common/status.h"
#include "common/text.h"
#include "sim_server/timeline/impact/comparison.h"

namespace retake {
namespace {

enum class Turn { kDiesNow, kNewAndDies, kEarlier, kSurvives, kLater };

struct ChangedDeath {
  const v1::Event* event;
  // The tick of the same entity's death in the other run, if any.
  Tick other;
};

std::map<EntityId, const v1::Event*> DeathsOf(const Story& story) {
  std::map<EntityId, const v1::Event*> deaths;
  for (const v1::Event& event : story.events) {
    if (event.type() == v1::Event::TYPE_DEATH) deaths[event.entity()] = &event;
  }
  return deaths;
}

// `id` does not die in the story. One that has only events cannot tell whether
// it was ever there.
bool LivesToTheEnd(const Story& story, EntityId id) {
  return story.samples().empty() || RowOf(story.ending().entities(), id);
}

// Such as "2 archer, 5 spearman".
std::string KindsOf(std::span<const ChangedDeath> deaths) {
  std::map<std::string, int> counts;
  for (const ChangedDeath& death : deaths) ++counts[death.event->subject()];
  std::string text;
  for (const auto& [name, count] : counts) {
    text += fmt::format("{}{} {}", text.empty() ? "" : ", ", count, name);
  }
  return text;
}

void DescribeDeaths(Comparison& runs, Turn turn, bool buildings,
                    std::span<const ChangedDeath> deaths) {
  const v1::Event& first = *deaths.front().event;
  std::vector<EntityId> ids;
  for (const ChangedDeath& death : deaths) ids.push_back(death.event->entity());
  const std::string who =
      first.player() == 0 ? "nature" : fmt::format("player {}", first.player());
  const std::string what = buildings
                               ? Counted(ids.size(), "building", "buildings")
                               : Counted(ids.size(), "unit", "units");
  const std::string by = runs.Clock(deaths.back().event->tick());
  const auto [soonest, latest] =
      std::ranges::minmax(deaths, {}, &ChangedDeath::other);
  const bool one_cause =
      std::ranges::all_of(deaths, [&](const ChangedDeath& death) {
        return death.event->text() == first.text();
      });
  const std::string cause = fmt::format(" ({}{})", KindsOf(deaths),
                                        one_cause ? "; " + first.text() : "");
  const auto add = [&](Gravity gravity, std::string text) {
    runs.Add(gravity, "death", first.tick(), std::move(text), first.player(),
             ids);
  };
  const std::string loses = fmt::format("{} loses {} by {}", who, what, by);
  switch (turn) {
    case Turn::kDiesNow:
      return add(Gravity::kNewLoss, loses + " that survived before" + cause);
    case Turn::kNewAndDies:
      return add(Gravity::kSurvival,
                 fmt::format("{} has {} more than before, lost by {}{}", who,
                             what, by, cause));
    case Turn::kEarlier:
      return add(Gravity::kEarlierLoss,
                 fmt::format("{} that survived until {}{} before{}", loses,
                             runs.Clock(soonest.other),
                             ids.size() > 1 ? " or longer" : "", cause));
    case Turn::kSurvives:
      return add(
          Gravity::kSurvival,
          fmt::format("{} keeps {} that it lost by {} before", who, what, by));
    case Turn::kLater:
      return add(Gravity::kTiming,
                 fmt::format("{} keeps {} longer: until {}, not {}", who, what,
                             by, runs.Clock(latest.other)));
  }
}

// Tells of each battle apart, so that a quick massacre is not drowned in the
// losses of an hour.
void DescribeInBursts(Comparison& runs, Turn turn, bool buildings,
                      std::vector<ChangedDeath>& deaths) {
  constexpr int kMostBursts = 3;
  const Tick lull = runs.Seconds(20);
  std::ranges::stable_sort(deaths, {}, [](const ChangedDeath& death) {
    return death.event->tick();
  });
  auto start = deaths.begin();
  for (int burst = 1; start != deaths.end(); ++burst) {
    auto end = std::adjacent_find(start, deaths.end(), [&](auto a, auto b) {
      return burst < kMostBursts && b.event->tick() - a.event->tick() > lull;
    });
    if (end != deaths.end()) ++end;
    DescribeDeaths(runs, turn, buildings, {start, end});
    start = end;
  }
}

}  // namespace

void CompareDeaths(Comparison& runs) {
  const auto old_deaths = DeathsOf(runs.before);
  const auto new_deaths = DeathsOf(runs.after);
  std::map<std::tuple<Turn, uint32_t, bool>, std::vector<ChangedDeath>> groups;
  const auto note = [&](Turn turn, const v1::Event* event, Tick other) {
    const auto known = runs.statics.templates().find(event->subject());
    const bool building = known != runs.statics.templates().end() &&
                          known->second.kind() == v1::KIND_BUILDING;
    groups[{turn, event->player(), building}].push_back({event, other});
  };
  // Any edit shifts a battle's deaths by moments, which tells nobody anything.
  const Tick noticeable = runs.Seconds(10);
  for (const auto& [id, event] : new_deaths) {
    const auto old = old_deaths.find(id);
    if (old == old_deaths.end()) {
      note(LivesToTheEnd(runs.before, id) ? Turn::kDiesNow : Turn::kNewAndDies,
           event, 0);
    } else if (event->tick() + noticeable <= old->second->tick()) {
      note(Turn::kEarlier, event, old->second->tick());
    } else if (old->second->tick() + noticeable <= event->tick()) {
      note(Turn::kLater, event, old->second->tick());
    }
  }
  for (const auto& [id, event] : old_deaths) {
    if (!new_deaths.contains(id) && LivesToTheEnd(runs.after, id))
      note(Turn::kSurvives, event, 0);
  }
  for (auto& [key, deaths] : groups) {
    DescribeInBursts(runs, std::get<Turn>(key), std::get<bool>(key), deaths);
  }
}

}  // namespace retake
