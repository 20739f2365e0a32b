#include "sim_server/rts/systems/targeting.h"

#include <algorithm>
#include <limits>
#include <utility>

#include "sim_server/rts/economy/players.h"
#include "sim_server/rts/state/unit_actions.h"
#include "sim_server/rts/systems/crowd.h"

namespace retake::rts {
namespace {

// Blocked cells stick out from a building, so no unit can be sure to get
// closer.
constexpr int32_t kLeastReachToBuilding = 3500;
// A target that was not ordered is given up this far beyond sight.
constexpr int32_t kPursuitBeyondSight = 12'000;
constexpr Row kNoRow = std::numeric_limits<Row>::max();

Target UnitTarget(const Context& context, Row row) {
  const Units& units = context.state.units;
  return {units.id[row], units.player[row], false,
          Footprint{units.position[row], context.unit_stats[row]->radius}};
}

std::optional<Target> SiteTarget(Context& context, Row row) {
  const Sites& sites = context.state.sites;
  const Stats& stats = context.statics.OfSite(sites.template_key[row]);
  if (stats.kind != v1::KIND_BUILDING) return std::nullopt;
  return Target{sites.id[row], sites.player[row], true,
                stats.FootprintAt(sites.position[row], sites.angle[row])};
}

std::optional<Target> NearestEnemyBuilding(Context& context,
                                           PlayerNumber player, Point place,
                                           int32_t reach) {
  std::optional<Target> nearest;
  std::pair<int32_t, Row> best = {reach, kNoRow};
  context.sites.buildings().ForEachNear(
      place, reach + context.sites.largest_building_extent(),
      RelationsOf(context, player).enemies,
      [&](const SpatialGrid::Entry& entry) {
        const std::optional<Target> target = SiteTarget(context, entry.row);
        if (!target) return;
        const std::pair rank = {target->footprint.GapTo(place), entry.row};
        if (rank >= best) return;
        best = rank;
        nearest = target;
      });
  return nearest;
}

int32_t ReachOf(const Stats& stats) {
  return stats.radius + std::max(stats.range, kElbowRoom);
}

Engagement Engage(const Context& context, Row unit, const Target& target) {
  const int32_t reach = ReachOf(*context.unit_stats[unit]);
  return {target.footprint,
          target.footprint.GapTo(context.state.units.position[unit]),
          target.building ? std::max(reach, kLeastReachToBuilding) : reach};
}

std::optional<Target> LookForEnemy(Context& context, Row unit) {
  const Units& units = context.state.units;
  const Stats& stats = *context.unit_stats[unit];
  if (stats.defensive && units.task[unit] == Task::kIdle) return std::nullopt;
  const bool may_chase = context.state.tick >= units.chase_at[unit];
  const int32_t reach =
      may_chase ? stats.sight
                : std::min(stats.sight, ReachOf(stats) + stats.radius);
  const PlayerNumber player = units.player[unit];
  const Point place = units.position[unit];
  const auto enemy = NearestEnemyUnit(context, player, place, reach);
  return enemy ? enemy : NearestEnemyBuilding(context, player, place, reach);
}

// For a unit that picks its own targets.
std::optional<Target> BetterTarget(Context& context, Row unit,
                                   std::optional<Target> current) {
  if (!current) return LookForEnemy(context, unit);
  const Engagement engagement = Engage(context, unit, *current);
  const PlayerMask enemies =
      RelationsOf(context, context.state.units.player[unit]).enemies;
  if ((enemies & MaskOf(current->player)) == 0 ||
      engagement.gap > context.unit_stats[unit]->sight + kPursuitBeyondSight) {
    return LookForEnemy(context, unit);
  }
  if (engagement.in_reach() && !current->building) return current;
  const std::optional<Target> nearest = LookForEnemy(context, unit);
  return nearest ? nearest : current;
}

bool IsFriend(Context& context, Row unit, const Target& target) {
  const PlayerNumber player = context.state.units.player[unit];
  return RelationsOf(context, player).allies & MaskOf(target.player);
}

void ChooseTarget(Context& context, Row unit) {
  Units& units = context.state.units;
  const EntityId before = units.target[unit];
  const bool reconsiders = Reconsiders(context.state, unit);
  if (before == 0 && !reconsiders) return;
  std::optional<Target> target =
      before == 0 ? std::nullopt : FindTarget(context, before);
  const bool armed = context.unit_stats[unit]->armed();
  if (units.task[unit] == Task::kAttack &&
      (!armed || !target || IsFriend(context, unit, *target))) {
    Rest(units, unit);
    target.reset();
  }
  if (!armed || units.task[unit] == Task::kMove || IsLabour(units.task[unit])) {
    target.reset();
  } else if (units.task[unit] != Task::kAttack && (reconsiders || !target)) {
    target = BetterTarget(context, unit, target);
  }
  units.target[unit] = target ? target->id : 0;
  if (units.target[unit] != before) Halt(units, unit);
  if (target) context.engagements[unit] = Engage(context, unit, *target);
}

}  // namespace

std::optional<Target> FindTarget(Context& context, EntityId id) {
  if (const auto unit = FindRow(context.state.units, id)) {
    return UnitTarget(context, *unit);
  }
  const auto site = FindRow(context.state.sites, id);
  return site ? SiteTarget(context, *site) : std::nullopt;
}

std::optional<Target> NearestEnemyUnit(Context& context, PlayerNumber player,
                                       Point place, int32_t reach) {
  std::pair<int64_t, Row> best = {Square(reach), kNoRow};
  context.sight_grid.ForEachNear(
      place, reach, RelationsOf(context, player).enemies,
      [&](const SpatialGrid::Entry& entry) {
        const std::pair rank = {DistanceSquared(place, entry.position),
                                entry.row};
        if (rank >= best) return;
        best = rank;
        reach = SquareRoot(best.first) + 1;
      });
  if (best.second == kNoRow) return std::nullopt;
  return UnitTarget(context, best.second);
}

void ChooseTargets(Context& context) {
  const Row count = RowCount(context.state.units);
  context.engagements.assign(count, {});
  for (Row unit = 0; unit < count; ++unit) ChooseTarget(context, unit);
}

}  // namespace retake::rts
