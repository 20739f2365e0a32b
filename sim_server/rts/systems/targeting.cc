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
// What a squared reach of up to a kilometre leaves of 64 bits. No state that
// loads has so many rows.
constexpr int kRowBits = 24;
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

// The commonest case of ChooseTarget, a unit that picked its own quarry and has
// no cause to think again. Returns whether it applied.
bool KeepTarget(Context& context, Row unit) {
  const Units& units = context.state.units;
  const Stats& stats = *context.unit_stats[unit];
  const Task task = units.task[unit];
  if ((task != Task::kIdle && task != Task::kAttackMove) || !stats.armed()) {
    return false;
  }
  const std::optional<Row> quarry = context.FindUnit(units.target[unit]);
  if (!quarry) return false;
  Engagement& engagement = context.engagements[unit];
  engagement.target.centre = units.position[*quarry];
  engagement.target.radius = context.unit_stats[*quarry]->radius;
  engagement.gap = engagement.target.GapTo(units.position[unit]);
  engagement.reach = ReachOf(stats);
  return true;
}

void ChooseTarget(Context& context, Row unit) {
  Units& units = context.state.units;
  const EntityId before = units.target[unit];
  const bool reconsiders = Reconsiders(context.state, unit);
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
  if (const auto unit = context.FindUnit(id)) {
    return UnitTarget(context, *unit);
  }
  const auto site = context.FindSite(id);
  return site ? SiteTarget(context, *site) : std::nullopt;
}

std::optional<Target> NearestEnemyUnit(Context& context, PlayerNumber player,
                                       Point place, int32_t reach) {
  constexpr int32_t kSightCellMm = 16'000;
  if (!std::exchange(context.sight_indexed, true)) {
    context.sight_grid.Rebuild(context.unit_entries, kSightCellMm);
  }
  const PlayerMask enemies = RelationsOf(context, player).enemies;
  // The squared distance and then the row, so the least is found without a
  // branch. Anyone who is not an enemy counts as out of reach.
  const uint64_t beyond = Square(reach) + 1;
  uint64_t best = beyond << kRowBits;
  context.sight_grid.ForEachCellNear(
      place, reach, enemies, [&](std::span<const SpatialGrid::Entry> cell) {
        uint64_t least = best;
        for (const SpatialGrid::Entry& entry : cell) {
          const uint64_t spared = uint64_t{enemies >> entry.player & 1} - 1;
          const uint64_t distance = DistanceSquared(place, entry.position);
          least =
              std::min(least, std::min(distance | spared, beyond) << kRowBits |
                                  entry.row);
        }
        best = least;
        reach = SquareRoot(best >> kRowBits) + 1;
      });
  if (best >> kRowBits == beyond) return std::nullopt;
  return UnitTarget(context, best & ((1 << kRowBits) - 1));
}

void ChooseTargets(Context& context) {
  const Row count = RowCount(context.state.units);
  context.engagements.assign(count, {});
  // No choice affects another, and each kind runs faster on its own.
  const auto reconsiders = [&](Row unit) {
    return Reconsiders(context.state, unit);
  };
  for (const Row unit : RowsWhere(count, reconsiders)) {
    ChooseTarget(context, unit);
  }
  const auto persists = [&](Row unit) {
    const bool has_target = context.state.units.target[unit] != 0;
    const bool steady = !reconsiders(unit);
    return has_target && steady;
  };
  for (const Row unit : RowsWhere(count, persists)) {
    if (!KeepTarget(context, unit)) ChooseTarget(context, unit);
  }
}

}  // namespace retake::rts
