#include "sim_server/rts/economy/production.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <vector>

#include "sim_server/rts/economy/construction.h"
#include "sim_server/rts/economy/placement.h"
#include "sim_server/rts/economy/players.h"

namespace retake::rts {
namespace {

// The bits of a job's id that count along its queue, from 1.
constexpr uint64_t kPlaceInQueue = (1 << 24) - 1;
constexpr Row kLongestQueue = 100;

std::string_view QueueObstacle(const State& state, Row site) {
  const EntityId id = state.sites.id[site];
  if (IsFoundation(state, id)) return "the subject is not finished";
  return QueueOf(state.jobs, id).size() < kLongestQueue ? ""
                                                        : "the queue is full";
}

// Pays for a new job at the end of the queue, and returns its row.
Row Enqueue(State& state, Row site, const Amounts& cost) {
  Jobs& jobs = state.jobs;
  const EntityId building = state.sites.id[site];
  const Queue queue = QueueOf(jobs, building);
  const Row row =
      FindOrAddRow(jobs, queue.size() == 0 ? (building & ~kPlaceInQueue) + 1
                                           : jobs.id[queue.end - 1] + 1);
  jobs.building[row] = building;
  jobs.player[row] = state.sites.player[site];
  jobs.paid[row] = cost;
  Pay(state, jobs.player[row], cost);
  return row;
}

bool IsBeingResearched(const Jobs& jobs, PlayerNumber player,
                       TechnologyKey key) {
  for (Row row = 0; row < RowCount(jobs); ++row) {
    if (jobs.technology[row] == key && jobs.player[row] == player) return true;
  }
  return false;
}

// In front of the building if that is open, or else at another side.
Point ExitOf(Context& context, Row site, EntityId unit) {
  constexpr int32_t kDoorstep = 2500;
  constexpr int kQuarterTurn = 1 << 14;
  const State& state = context.state;
  const Stats& stats = context.statics.OfSite(state.sites.template_key[site]);
  const Point centre = state.sites.position[site];
  for (int side = 0; side < 4; ++side) {
    const Point out = Direction(
        static_cast<Angle>(state.sites.angle[site] + side * kQuarterTurn));
    const int32_t half = std::max(
        stats.radius, side % 2 == 0 ? stats.half_depth : stats.half_width);
    // Units come out along the wall, and not on top of each other.
    const int64_t along =
        static_cast<int64_t>(unit % (stats.radius + 1)) - stats.radius / 2;
    const Point exit = centre + Scaled(out, half + kDoorstep, kUnitLength) +
                       Scaled(RightOf(out), along, kUnitLength);
    if (state.terrain.Contains(exit) && context.grid().OpenAt(exit))
      return exit;
  }
  return centre;
}

// Returns false if the unit has to wait for room.
bool DeliverUnit(Context& context, Row job, Row site) {
  State& state = context.state;
  const PlayerNumber player = state.jobs.player[job];
  const Stats& stats = context.statics.OfUnit(state.jobs.template_key[job]);
  if (stats.population > 0) {
    const Population population = PopulationOf(state, context.statics, player);
    if (population.used + stats.population > population.limit) return false;
  }
  context.sites.Refresh(state, context.statics);
  const EntityId id = NextProductOf(state, state.sites.id[site]);
  const Spawning spawning = {stats.name, player, ExitOf(context, site, id),
                             state.sites.angle[site], "trained"};
  if (Spawn(context, spawning, std::array{id}).empty()) {
    Refund(state, player, state.jobs.paid[job]);
    Announce(context, v1::Event::TYPE_ORDER_SKIPPED, state.sites.id[site],
             player, stats.name, "there is no room for the unit");
  }
  return true;
}

void DeliverTechnology(Context& context, Row job) {
  State& state = context.state;
  const PlayerNumber player = state.jobs.player[job];
  const TechnologyKey key = state.jobs.technology[job];
  GrantTechnology(state, player, key, state.tick + 1);
  context.units_indexed = false;
  Announce(context, v1::Event::TYPE_RESEARCHED, state.jobs.building[job],
           player, context.statics.TechnologyOf(player, key)->name, "");
}

// Returns whether the job is over.
bool WorkOnJob(Context& context, Row job) {
  State& state = context.state;
  Jobs& jobs = state.jobs;
  const std::optional<Row> site = FindRow(state.sites, jobs.building[job]);
  const std::optional<Tick> duration =
      DurationOfJob(state, context.statics, job);
  if (!site || !duration) {
    Refund(state, jobs.player[job], jobs.paid[job]);
    Announce(context, v1::Event::TYPE_ORDER_SKIPPED, jobs.building[job],
             jobs.player[job], "queue", "what was ordered no longer exists");
    return true;
  }
  const bool waiting = jobs.work[job] >= *duration;
  if (!waiting && ++jobs.work[job] < *duration) return false;
  if (jobs.technology[job] != 0) {
    DeliverTechnology(context, job);
    return true;
  }
  // Counting the population is too slow for every tick of a wait.
  if (waiting && !IsTurnOf(jobs.building[job], state.tick, kTicksPerSecond)) {
    return false;
  }
  return DeliverUnit(context, job, *site);
}

}  // namespace

Queue QueueOf(const Jobs& jobs, EntityId building) {
  return {LowerBound(jobs, building & ~kPlaceInQueue),
          LowerBound(jobs, building | kPlaceInQueue)};
}

std::string PurchaseObstacle(const State& state, PlayerNumber player,
                             const Names& prerequisites, const Amounts& cost) {
  for (const std::string_view name : prerequisites) {
    if (!HasTechnology(state, player, name)) {
      return fmt::format("\"{}\" must be researched first", name);
    }
  }
  const Amounts stock = StockOf(state, player);
  for (size_t i = 0; i < cost.size(); ++i) {
    if (stock[i] < cost[i]) {
      return fmt::format("it costs {} {}, and the player has {}", cost[i],
                         kResourceNames[i], stock[i]);
    }
  }
  return "";
}

std::string TrainObstacle(Context& context, Row site,
                          std::string_view template_name) {
  const State& state = context.state;
  if (!Lists(context.statics.OfSite(state.sites.template_key[site]).trains,
             template_name)) {
    return fmt::format("the subject cannot train \"{}\"", template_name);
  }
  const std::string_view busy = QueueObstacle(state, site);
  if (!busy.empty()) return std::string(busy);
  const PlayerNumber player = state.sites.player[site];
  const Stats& stats = context.statics.Of(state, player, template_name);
  if (stats.kind != v1::KIND_UNIT) {
    return fmt::format("there is no unit named \"{}\"", template_name);
  }
  return PurchaseObstacle(state, player, stats.prerequisites, stats.cost);
}

std::string ResearchObstacle(Context& context, Row site,
                             std::string_view technology) {
  const State& state = context.state;
  if (!Lists(context.statics.OfSite(state.sites.template_key[site]).researches,
             technology)) {
    return fmt::format("the subject cannot research \"{}\"", technology);
  }
  const std::string_view busy = QueueObstacle(state, site);
  if (!busy.empty()) return std::string(busy);
  const PlayerNumber player = state.sites.player[site];
  if (HasTechnology(state, player, technology)) {
    return fmt::format("the player has \"{}\" already", technology);
  }
  if (IsBeingResearched(state.jobs, player, TechnologyKeyOf(technology))) {
    return fmt::format("\"{}\" is in a queue already", technology);
  }
  const Technology* found = context.statics.TechnologyOf(player, technology);
  if (found == nullptr) {
    return fmt::format("the player's civilisation has no \"{}\"", technology);
  }
  return PurchaseObstacle(state, player, found->prerequisites, found->cost);
}

void Train(Context& context, Row site, std::string_view template_name) {
  State& state = context.state;
  const Row job = Enqueue(
      state, site,
      context.statics.Of(state, state.sites.player[site], template_name).cost);
  state.jobs.template_key[job] = TemplateKeyOf(template_name);
}

void Research(Context& context, Row site, std::string_view technology) {
  State& state = context.state;
  const Row job = Enqueue(
      state, site,
      context.statics.TechnologyOf(state.sites.player[site], technology)->cost);
  state.jobs.technology[job] = TechnologyKeyOf(technology);
}

void CancelJobs(State& state, EntityId building) {
  Jobs& jobs = state.jobs;
  const Queue queue = QueueOf(jobs, building);
  std::vector<Row> cancelled;
  for (Row row = queue.begin; row < queue.end; ++row) {
    if (jobs.building[row] != building) continue;
    Refund(state, jobs.player[row], jobs.paid[row]);
    cancelled.push_back(row);
  }
  EraseRows(jobs, cancelled);
}

std::optional<Tick> DurationOfJob(const State& state, Statics& statics,
                                  Row job) {
  const Jobs& jobs = state.jobs;
  if (jobs.technology[job] != 0) {
    const Technology* technology =
        statics.TechnologyOf(jobs.player[job], jobs.technology[job]);
    if (technology == nullptr) return std::nullopt;
    return technology->ticks;
  }
  const Stats& stats =
      statics.Of(state, jobs.player[job], jobs.template_key[job]);
  if (stats.kind != v1::KIND_UNIT) return std::nullopt;
  return stats.build_ticks;
}

void RunQueues(Context& context) {
  Jobs& jobs = context.state.jobs;
  std::vector<Row> over;
  for (Row row = 0; row < RowCount(jobs); ++row) {
    const bool first = row == 0 || jobs.building[row] != jobs.building[row - 1];
    if (first && WorkOnJob(context, row)) over.push_back(row);
  }
  EraseRows(jobs, over);
}

}  // namespace retake::rts
