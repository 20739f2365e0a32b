#ifndef SIM_SERVER_RTS_SYSTEMS_INDEXES_H_
#define SIM_SERVER_RTS_SYSTEMS_INDEXES_H_

#include <span>

#include "sim_server/rts/systems/context.h"

// Keeps a context's indexes in step with its state.
namespace retake::rts {

// Brings `sites`, `unit_stats`, `unit_entries` and `unit_rows` up to date. It
// is cheap when they are.
void RefreshIndexes(Context& context);

// As RemoveObjects and SetOwner, during a step. Removal is not a death.
void RemoveEntities(Context& context, std::span<const EntityId> ids);
void ChangeOwner(Context& context, EntityId id, PlayerNumber player);

}  // namespace retake::rts

#endif  // SIM_SERVER_RTS_SYSTEMS_INDEXES_H_
