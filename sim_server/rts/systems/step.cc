#include "sim_server/rts/systems/step.h"

#include "sim_server/rts/systems/crowd.h"
#include "sim_server/rts/systems/damage.h"
#include "sim_server/rts/systems/indexes.h"
#include "sim_server/rts/systems/orders.h"
#include "sim_server/rts/systems/paths.h"
#include "sim_server/rts/systems/steering.h"
#include "sim_server/rts/systems/targeting.h"
#include "sim_server/rts/systems/weapons.h"

namespace retake::rts {

void StepOnce(Context& context, std::span<const v1::Input> inputs) {
  context.units_indexed = false;
  RefreshIndexes(context);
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
