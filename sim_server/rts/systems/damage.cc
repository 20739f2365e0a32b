#include "sim_server/rts/systems/damage.h"

#include <fmt/format.h>

#include <algorithm>
#include <string>
#include <tuple>
#include <vector>

#include "sim_server/rts/economy/players.h"
#include "sim_server/rts/systems/indexes.h"

namespace retake::rts {
namespace {

// Of full health, in each tick, whatever the armour.
constexpr int64_t kLavaPercent = 3;
constexpr int64_t kFullArmour = 100'000;

bool IsLava(const Hit& hit) { return hit.attacker.id == 0; }

std::string CauseOfDeath(Context& context, const Hit& hit) {
  if (IsLava(hit)) return "burnt by lava";
  return fmt::format("killed by player {}'s {}", hit.attacker.player,
                     context.statics.OfKey(hit.attacker.template_key).name);
}

// Adds the row to `dead` if this blow is the one that kills it.
template <typename Table>
void Wound(Context& context, Table& table, Row row, const Stats& stats,
           const Hit& hit, std::vector<Row>& dead) {
  if (!dead.empty() && dead.back() == row) return;
  const Health loss =
      IsLava(hit) ? hit.damage
                  : hit.damage * (kFullArmour - stats.armour) / kFullArmour;
  const Health left = HealthOf(table.health[row], stats.full_health) - loss;
  if (left > 0) {
    if (loss > 0) Edit(table.health)[row] = left;
    return;
  }
  dead.push_back(row);
  context.deaths.push_back({hit.victim, table.template_key[row],
                            table.player[row], table.position[row],
                            stats.kind});
  Announce(context, v1::Event::TYPE_DEATH, hit.victim, table.player[row],
           stats.name, CauseOfDeath(context, hit));
}

void StrikeBack(Context& context, Row unit, const Attacker& attacker) {
  Units& units = context.state.units;
  if (units.task[unit] == Task::kIdle && units.target[unit] == 0 &&
      context.state.tick >= units.chase_at[unit] &&
      context.unit_stats[unit]->armed() &&
      (RelationsOf(context, units.player[unit]).enemies &
       MaskOf(attacker.player)) != 0) {
    units.target[unit] = attacker.id;
  }
}

}  // namespace

void BurnUnitsOnLava(Context& context) {
  const State& state = context.state;
  for (Row row = 0; row < RowCount(state.units); ++row) {
    if (state.terrain.GroundAt(state.units.position[row]) != v1::GROUND_LAVA) {
      continue;
    }
    const Health burn =
        (context.unit_stats[row]->full_health * kLavaPercent + 99) / 100;
    context.hits.push_back({state.units.id[row], {}, burn});
  }
}

void DealDamage(Context& context) {
  State& state = context.state;
  std::stable_sort(context.hits.begin(), context.hits.end(),
                   [](const Hit& a, const Hit& b) {
                     return std::tie(a.victim, a.attacker.id) <
                            std::tie(b.victim, b.attacker.id);
                   });
  context.deaths.clear();
  std::vector<Row> dead_units;
  std::vector<Row> dead_sites;
  for (const Hit& hit : context.hits) {
    if (const auto unit = context.FindUnit(hit.victim)) {
      Wound(context, state.units, *unit, *context.unit_stats[*unit], hit,
            dead_units);
      if (!IsLava(hit)) StrikeBack(context, *unit, hit.attacker);
    } else if (const auto site = FindRow(state.sites, hit.victim)) {
      const Stats& stats = context.SiteStats(*site);
      if (stats.kind != v1::KIND_BUILDING) continue;
      Wound(context, state.sites, *site, stats, hit, dead_sites);
    }
  }
  context.hits.clear();
  std::vector<EntityId> dead;
  dead.reserve(context.deaths.size());
  for (const Death& death : context.deaths) dead.push_back(death.id);
  RemoveEntities(context, dead);
}

}  // namespace retake::rts
