#include "sim_server/rts/systems/step.h"

#include "common/status.h"
#include "sim_server/rts/ai/ai.h"
#include "sim_server/rts/economy/conquest.h"
#include "sim_server/rts/economy/labour.h"
#include "sim_server/rts/economy/production.h"
#include "sim_server/rts/mission/triggers.h"
#include "sim_server/rts/systems/crowd.h"
#include "sim_server/rts/systems/damage.h"
#include "sim_server/rts/systems/indexes.h"
#include "sim_server/rts/systems/orders.h"
#include "sim_server/rts/systems/paths.h"
#include "sim_server/rts/systems/steering.h"
#include "sim_server/rts/systems/targeting.h"
#include "sim_server/rts/systems/weapons.h"

namespace retake::rts {

absl::Status StepOnce(Context& context, std::span<const v1::Input> inputs) {
  context.units_indexed = false;
  RefreshIndexes(context);
  PrepareTriggers(context);
  for (const v1::Input& input : inputs) {
    if (input.has_order()) GiveOrder(context, input.order());
  }
  RunAi(context);
  RunLabours(context);
  ChooseTargets(context);
  UseWeapons(context);
  SteerUnits(context);
  MoveCrowd(context);
  BurnUnitsOnLava(context);
  // This erases rows, so what is indexed by row is void from here on.
  DealDamage(context);
  RunQueues(context);
  RETURN_IF_ERROR(RunTriggers(context));
  JudgeConquest(context);
  ForgetUnusedPaths(context.state);
  ++context.state.tick;
  return absl::OkStatus();
}

}  // namespace retake::rts
