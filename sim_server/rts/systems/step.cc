#include "sim_server/rts/systems/step.h"

#include "sim_server/rts/systems/crowd.h"
#include "sim_server/rts/systems/damage.h"
#include "sim_server/rts/systems/orders.h"
#include "sim_server/rts/systems/paths.h"
#include "sim_server/rts/systems/steering.h"
#include "sim_server/rts/systems/targeting.h"
#include "sim_server/rts/systems/weapons.h"

namespace retake::rts {
namespace {

void IndexUnits(Context& context) {
  constexpr int kSightCellBits = 14;
  const Units& units = context.state.units;
  context.unit_stats.resize(RowCount(units));
  context.unit_entries.resize(RowCount(units));
  for (Row row = 0; row < RowCount(units); ++row) {
    const Stats& stats = context.statics.OfUnit(units.template_key[row]);
    context.unit_stats[row] = &stats;
    context.unit_entries[row] = {units.position[row], row, CrowdRadius(stats),
                                 units.player[row]};
  }
  context.sight_grid.Rebuild(context.unit_entries, kSightCellBits);
}

}  // namespace

void StepOnce(Context& context, std::span<const v1::Input> inputs) {
  context.sites.Refresh(context.state, context.statics);
  IndexUnits(context);
  for (const v1::Input& input : inputs) {
    if (input.has_order()) GiveOrder(context, input.order());
  }
  ChooseTargets(context);
  UseWeapons(context);
  SteerUnits(context);
  MoveCrowd(context);
  BurnUnitsOnLava(context);
  // This erases rows, so what is indexed by row is void from here on.
  DealDamage(context);
  ForgetUnusedPaths(context.state);
  ++context.state.tick;
}

}  // namespace retake::rts
