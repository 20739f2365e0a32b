#include "sim_server/rts/systems/weapons.h"

#include <vector>

#include "sim_server/rts/economy/construction.h"
#include "sim_server/rts/systems/targeting.h"

namespace retake::rts {
namespace {

// A blow does up to this many percent more or less than the weapon's damage.
constexpr int64_t kDamageSpread = 20;

struct Blow {
  Attacker attacker;
  Point from;
  EntityId victim;
  Point to;
};

void Strike(Context& context, const Stats& weapon, const Blow& blow,
            Projectiles& launched) {
  const Attacker& attacker = blow.attacker;
  const auto luck = static_cast<int64_t>(
      Random(context, attacker.id, Purpose::kDamage) % (2 * kDamageSpread + 1));
  const Health damage = weapon.damage * (100 - kDamageSpread + luck) / 100;
  if (weapon.missile_stride == 0) {
    context.hits.push_back({blow.victim, attacker, damage});
    return;
  }
  const Tick tick = context.state.tick;
  // The tick leads the id, so missiles join at the table's end.
  const Row row = AppendRow(launched, (uint64_t{tick} + 1) << 40 |
                                          HashCombine(attacker.id, tick) >> 24);
  launched.shooter[row] = attacker.id;
  launched.shooter_template[row] = attacker.template_key;
  launched.player[row] = attacker.player;
  launched.target[row] = blow.victim;
  launched.from[row] = blow.from;
  launched.to[row] = blow.to;
  launched.launched_at[row] = tick;
  launched.lands_at[row] =
      tick + 1 + Length(blow.to - blow.from) / weapon.missile_stride;
  launched.damage[row] = damage;
}

void LandMissiles(Context& context) {
  Projectiles& missiles = context.state.projectiles;
  std::vector<Row> landed;
  for (Row row = 0; row < RowCount(missiles); ++row) {
    if (missiles.lands_at[row] > context.state.tick) continue;
    landed.push_back(row);
    const Attacker shooter = {missiles.shooter[row],
                              missiles.shooter_template[row],
                              missiles.player[row]};
    context.hits.push_back(
        {missiles.target[row], shooter, missiles.damage[row]});
  }
  EraseRows(missiles, landed);
}

void UseUnitWeapons(Context& context, Projectiles& launched) {
  Units& units = context.state.units;
  const Tick tick = context.state.tick;
  const auto strikes = [&](Row row) {
    const bool ready = tick >= units.ready_at[row];
    const bool in_reach = context.engagements[row].in_reach();
    return ready && in_reach;
  };
  for (const Row row : RowsWhere(RowCount(units), strikes)) {
    const Engagement& engagement = context.engagements[row];
    const Stats& stats = *context.unit_stats[row];
    const Blow blow = {
        {units.id[row], units.template_key[row], units.player[row]},
        units.position[row],
        units.target[row],
        engagement.target.centre};
    units.ready_at[row] = tick + stats.interval;
    units.angle[row] = Heading(blow.to - blow.from);
    Strike(context, stats, blow, launched);
  }
}

// A building shoots to a fixed beat, so its row never changes when it does.
void UseBuildingWeapons(Context& context, Projectiles& launched) {
  const Sites& sites = context.state.sites;
  for (const Row row : context.sites.armed_buildings()) {
    const Stats& stats = context.SiteStats(row);
    if (!IsTurnOf(sites.id[row], context.state.tick, stats.interval) ||
        !stats.armed() || IsFoundation(context.state, sites.id[row])) {
      continue;
    }
    const Point from = sites.position[row];
    const std::optional<Target> enemy = NearestEnemyUnit(
        context, sites.player[row], from, stats.radius + stats.range);
    if (!enemy) continue;
    const Attacker attacker = {sites.id[row], sites.template_key[row],
                               sites.player[row]};
    Strike(context, stats, {attacker, from, enemy->id, enemy->footprint.centre},
           launched);
  }
}

}  // namespace

void UseWeapons(Context& context) {
  LandMissiles(context);
  Projectiles launched;
  UseUnitWeapons(context, launched);
  UseBuildingWeapons(context, launched);
  InsertRows(context.state.projectiles, launched);
}

}  // namespace retake::rts
