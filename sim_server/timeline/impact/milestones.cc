// Events that happen once or a few times, and mark a mission's course.
#include <algorithm>
#include <map>
#include <optional>
#include <tuple>

#include "common/status.h"
#include "common/text.h"
#include "sim_server/timeline/impact/comparison.h"

namespace retake {
namespace {

// Such as "player 1" "wins".
struct Milestone {
  Gravity gravity;
  std::string_view kind;
  uint32_t player;
  std::string subject;
  std::string verb;

  // NOLINTNEXTLINE(modernize-use-nullptr): it misreads the generated code.
  friend auto operator<=>(const Milestone&, const Milestone&) = default;
};

std::optional<Milestone> MilestoneOf(const v1::Event& event) {
  const uint32_t number = event.player();
  const std::string player = fmt::format("player {}", number);
  switch (event.type()) {
    case v1::Event::TYPE_VICTORY:
      return {{Gravity::kWinner, "winner", number, player, "wins"}};
    case v1::Event::TYPE_DEFEAT:
      return {{Gravity::kWinner, "winner", number, player, "is defeated"}};
    case v1::Event::TYPE_OBJECTIVE:
      return {{Gravity::kObjective, "objective", number,
               "the objective " + Quoted(event.subject()),
               event.text() == "open" ? "is set" : "is " + event.text()}};
    case v1::Event::TYPE_TRIGGER:
      return {{Gravity::kTrigger, "trigger", number,
               "the trigger " + Quoted(event.subject()), "fires"}};
    case v1::Event::TYPE_RESEARCHED:
      return {{Gravity::kBalance, "research", number, player,
               "gets " + Quoted(event.subject())}};
    default:
      return std::nullopt;
  }
}

struct Occurrences {
  std::vector<Tick> before;
  std::vector<Tick> after;
};

void DescribeMilestone(Comparison& runs, const Milestone& milestone,
                       const Occurrences& ticks) {
  const auto [then, now] = std::ranges::mismatch(ticks.before, ticks.after);
  const bool had = then != ticks.before.end();
  const bool has = now != ticks.after.end();
  if (!had && !has) return;
  const auto add = [&](Gravity gravity, Tick tick, const std::string& rest) {
    runs.Add(gravity, milestone.kind, tick,
             fmt::format("{} {}", milestone.subject, rest), milestone.player);
  };
  const std::string& verb = milestone.verb;
  if (ticks.before.empty()) {
    add(milestone.gravity, *now,
        fmt::format("{} at {}, unlike before", verb, runs.Clock(*now)));
  } else if (ticks.after.empty()) {
    add(milestone.gravity, *then,
        fmt::format("{} (before, at {})",
                    verb.starts_with("is ") ? "is never " + verb.substr(3)
                                            : "never " + verb,
                    runs.Clock(*then)));
  } else if (ticks.before.size() != ticks.after.size()) {
    add(milestone.gravity, has && (!had || *now < *then) ? *now : *then,
        fmt::format("{} {}, not {}", verb,
                    Counted(ticks.after.size(), "time", "times"),
                    ticks.before.size()));
  } else if (runs.Clock(*now) != runs.Clock(*then)) {
    add(std::max(milestone.gravity, Gravity::kTiming), *now,
        fmt::format("{} at {}, not at {}", verb, runs.Clock(*now),
                    runs.Clock(*then)));
  }
}

std::string DescribeSkipped(uint32_t player, std::string_view subject,
                            size_t count) {
  if (player != 0) {
    return fmt::format("player {}'s orders to {}", player,
                       Counted(count, "entity", "entities"));
  }
  if (subject.empty() || subject == "intervention")
    return Counted(count, "intervention", "interventions");
  return fmt::format("{} of the trigger {}",
                     Counted(count, "effect", "effects"), Quoted(subject));
}

// Counts the skips of `more` that `fewer` lacks, by player and reason.
void DescribeExtraSkips(Comparison& runs, const Story& more, const Story& fewer,
                        bool now) {
  const auto key = [](const v1::Event& event) {
    return std::tuple(event.tick(), event.entity(), event.player());
  };
  std::map<std::tuple<Tick, EntityId, uint32_t>, int> known;
  for (const v1::Event& event : fewer.events) {
    if (event.type() == v1::Event::TYPE_ORDER_SKIPPED) ++known[key(event)];
  }
  // By player, reason and, for what no player ordered, subject.
  std::map<std::tuple<uint32_t, std::string, std::string>,
           std::vector<const v1::Event*>>
      groups;
  for (const v1::Event& event : more.events) {
    if (event.type() == v1::Event::TYPE_ORDER_SKIPPED &&
        known[key(event)]-- <= 0) {
      groups[{event.player(), event.text(),
              event.player() == 0 ? event.subject() : ""}]
          .push_back(&event);
    }
  }
  for (const auto& [group, events] : groups) {
    const auto& [player, reason, subject] = group;
    std::vector<EntityId> ids;
    for (const v1::Event* event : events) {
      if (event->entity() != 0) ids.push_back(event->entity());
    }
    const std::string what = DescribeSkipped(player, subject, events.size());
    runs.Add(now ? Gravity::kSkippedOrder : Gravity::kTiming, "order_skipped",
             events.front()->tick(),
             fmt::format("{} from {} on: {} ({})",
                         now ? "skipped" : "no longer skipped",
                         runs.Clock(events.front()->tick()), what, reason),
             player, ids);
  }
}

}  // namespace

void CompareMilestones(Comparison& runs) {
  std::map<Milestone, Occurrences> all;
  for (const v1::Event& event : runs.before.events) {
    if (const auto found = MilestoneOf(event))
      all[*found].before.push_back(event.tick());
  }
  for (const v1::Event& event : runs.after.events) {
    if (const auto found = MilestoneOf(event))
      all[*found].after.push_back(event.tick());
  }
  for (const auto& [milestone, ticks] : all)
    DescribeMilestone(runs, milestone, ticks);
}

void CompareSkippedOrders(Comparison& runs) {
  DescribeExtraSkips(runs, runs.after, runs.before, true);
  DescribeExtraSkips(runs, runs.before, runs.after, false);
}

}  // namespace retake
