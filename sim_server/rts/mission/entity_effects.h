#ifndef SIM_SERVER_RTS_MISSION_ENTITY_EFFECTS_H_
#define SIM_SERVER_RTS_MISSION_ENTITY_EFFECTS_H_

#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "retake/v1/mission.pb.h"
#include "sim_server/rts/mission/cause.h"
#include "sim_server/rts/systems/context.h"

// The effects that make, command and hand over entities.
namespace retake::rts {

// Reports that an effect does nothing, because of `reason`.
void SkipEffect(Context& context, const Cause& cause, std::string_view reason);
// Whether the player is nature or exists. If not, it reports a skipped effect.
bool IsPlayerThere(Context& context, uint32_t player, const Cause& cause);

absl::StatusOr<std::vector<EntityId>> SpawnEntities(
    Context& context, const v1::Effect::Spawn& spawn, Cause& cause);
void OrderUnits(Context& context, const v1::Effect::Order& order,
                const Cause& cause);
void HandOver(Context& context, const v1::Effect::ChangeOwner& change,
              const Cause& cause);

}  // namespace retake::rts

#endif  // SIM_SERVER_RTS_MISSION_ENTITY_EFFECTS_H_
