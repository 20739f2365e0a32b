#ifndef SIM_SERVER_RTS_ECONOMY_GATHERING_H_
#define SIM_SERVER_RTS_ECONOMY_GATHERING_H_

#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include "sim_server/rts/systems/context.h"

namespace retake::rts {

// Why the player's units cannot gather from the site in this row, or empty.
std::string_view SupplyObstacle(Context& context, PlayerNumber player,
                                Row site);

// Picks sites by their row. An empty one picks all.
using SupplyFilter = std::function<bool(Row)>;

// The row of the nearest site within `reach` of `place` that the player can
// gather `resource` from, and that can be walked to from `place`.
std::optional<Row> NearestSupply(Context& context, PlayerNumber player,
                                 v1::Resource resource, Point place,
                                 int32_t reach,
                                 const SupplyFilter& wanted = {});

// A load of another resource is dropped.
void StartGathering(Context& context, Row unit, Row site);

// One tick of a unit whose task is to gather or to return. Adds the supply to
// `exhausted` if it takes the last of it.
void Gather(Context& context, Row unit, Row labour,
            std::vector<EntityId>& exhausted);

}  // namespace retake::rts

#endif  // SIM_SERVER_RTS_ECONOMY_GATHERING_H_
