#ifndef SIM_SERVER_RTS_AI_WORKFORCE_H_
#define SIM_SERVER_RTS_AI_WORKFORCE_H_

#include <optional>

#include "sim_server/rts/ai/turn.h"

// Who gathers what, and where.
namespace retake::rts::ai {

// Null if the player has none, finished or not.
const Holding* NearestStore(const Turn& turn, v1::Resource resource,
                            Point place);

// Whether every supply near a store is used up or has all the gatherers that it
// has room for.
bool LacksNearbySupply(Turn& turn, v1::Resource resource);

// The place of a supply that is being gathered from, or that should be, and is
// a long walk from any store.
std::optional<Point> SupplyFarFromStores(Turn& turn, v1::Resource resource);

// Puts idle hands to work on what the budget lacks most, and now and then moves
// one from a resource that is plentiful.
void AssignGatherers(Turn& turn);

}  // namespace retake::rts::ai

#endif  // SIM_SERVER_RTS_AI_WORKFORCE_H_
