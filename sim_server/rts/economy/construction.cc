#include "sim_server/rts/economy/construction.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

#include "sim_server/rts/economy/gathering.h"
#include "sim_server/rts/economy/labour.h"
#include "sim_server/rts/economy/players.h"
#include "sim_server/rts/economy/production.h"
#include "sim_server/rts/edits/objects.h"
#include "sim_server/rts/state/unit_actions.h"

namespace retake::rts {
namespace {

// How far a builder that has finished looks for another foundation.
constexpr int32_t kNextFoundationReach = 32'000;
// For one worker to mend a ruin, so that what is quick to build can still fall.
constexpr Tick kQuickestRepair = 100;

// An unharmed foundation's health rises evenly from a tenth.
Health HealthAfterWork(const Stats& stats, int64_t work) {
  const Health start = std::max(1, stats.full_health / 10);
  return start + (stats.full_health - start) *
                     std::min<int64_t>(work, stats.build_ticks) /
                     stats.build_ticks;
}

void AddHealth(Sites& sites, Row site, const Stats& stats, Health gain) {
  const Health health = HealthOf(sites.health[site], stats.full_health) + gain;
  Assign(sites.health, site, health >= stats.full_health ? kUnharmed : health);
}

void WorkOn(Context& context, Row site) {
  State& state = context.state;
  const Stats& stats = context.SiteStats(site);
  const EntityId id = state.sites.id[site];
  const std::optional<Row> foundation = FindRow(state.foundations, id);
  if (!foundation) {
    const Health ticks = std::max(stats.build_ticks, kQuickestRepair);
    return AddHealth(state.sites, site, stats,
                     (stats.full_health + ticks - 1) / ticks);
  }
  const int64_t work = state.foundations.work[*foundation]++;
  AddHealth(state.sites, site, stats,
            HealthAfterWork(stats, work + 1) - HealthAfterWork(stats, work));
  if (work + 1 < stats.build_ticks) return;
  EraseRows(state.foundations, std::array{*foundation});
  Announce(context, v1::Event::TYPE_CREATED, id, state.sites.player[site],
           stats.name, "built");
}

std::optional<Row> NextFoundation(Context& context, Row unit) {
  const State& state = context.state;
  const Point from = state.units.position[unit];
  std::optional<Row> nearest;
  int32_t least = kNextFoundationReach;
  for (const EntityId id : state.foundations.id) {
    const std::optional<Row> site = FindRow(state.sites, id);
    if (!site || state.sites.player[*site] != state.units.player[unit])
      continue;
    const Footprint footprint = FootprintOfSite(context, *site);
    if (footprint.GapTo(from) < least &&
        RepairObstacle(context, state.units.player[unit], *site).empty() &&
        WorkPlace(context, from, footprint)) {
      least = footprint.GapTo(from);
      nearest = site;
    }
  }
  return nearest;
}

// Those who have built a farm stay to work it.
void FindOtherWork(Context& context, Row unit, std::optional<Row> site) {
  State& state = context.state;
  if (site &&
      SupplyObstacle(context, state.units.player[unit], *site).empty() &&
      context.unit_stats[unit]->Gathers(context.SiteStats(*site).supply)) {
    StartGathering(context, unit, *site);
  } else if (const std::optional<Row> next = NextFoundation(context, unit)) {
    StartLabour(state, unit, Task::kBuild, *next);
  } else {
    Rest(state.units, unit);
  }
}

}  // namespace

std::string BuildObstacle(Context& context, const Spawning& building) {
  const Stats& stats = context.statics.Of(context.state, building.player,
                                          building.template_name);
  if (stats.kind != v1::KIND_BUILDING) {
    return fmt::format("there is no building named \"{}\"",
                       building.template_name);
  }
  std::string lack = PurchaseObstacle(context.state, building.player,
                                      stats.prerequisites, stats.cost);
  if (!lack.empty()) return lack;
  return std::string(PlacementObstacle(
      context, stats.FootprintAt(building.place, building.angle)));
}

EntityId LayFoundation(Context& context, const Spawning& building,
                       EntityId builder) {
  State& state = context.state;
  const Stats& stats =
      context.statics.Of(state, building.player, building.template_name);
  const EntityId id = NextProductOf(state, builder);
  Pay(state, building.player, stats.cost);
  PlaceSite(context, id, building);
  FindOrAddRow(state.foundations, id);
  Assign(state.sites.health, LowerBound(state.sites, id),
         HealthAfterWork(stats, 0));
  return id;
}

std::string_view RepairObstacle(Context& context, PlayerNumber player,
                                Row site) {
  const Sites& sites = context.state.sites;
  const Stats& stats = context.SiteStats(site);
  if (stats.kind != v1::KIND_BUILDING) return "the target is not a building";
  if (sites.player[site] != player &&
      (RelationsOf(context, player).allies & MaskOf(sites.player[site])) == 0) {
    return "the target is not a friend's";
  }
  const bool whole =
      HealthOf(sites.health[site], stats.full_health) == stats.full_health;
  return whole && !IsFoundation(context.state, sites.id[site])
             ? "the target needs no repair"
             : "";
}

void Construct(Context& context, Row unit, Row labour) {
  State& state = context.state;
  const PlayerNumber player = state.units.player[unit];
  if (context.unit_stats[unit]->builds.empty()) return Rest(state.units, unit);
  const std::optional<Row> site =
      FindRow(state.sites, state.labours.site[labour]);
  if (!site || !RepairObstacle(context, player, *site).empty()) {
    return FindOtherWork(context, unit, site);
  }
  const Approach approach = ApproachSite(context, unit, *site);
  if (approach == Approach::kThere) WorkOn(context, *site);
  if (approach != Approach::kNoWay) return;
  Rest(state.units, unit);
  Announce(context, v1::Event::TYPE_ORDER_SKIPPED, state.units.id[unit], player,
           context.unit_stats[unit]->name, "there is no way to the building");
}

}  // namespace retake::rts
