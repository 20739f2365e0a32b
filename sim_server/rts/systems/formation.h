#ifndef SIM_SERVER_RTS_SYSTEMS_FORMATION_H_
#define SIM_SERVER_RTS_SYSTEMS_FORMATION_H_

#include <span>

#include "sim_server/rts/systems/context.h"

namespace retake::rts {

// Gives each unit its slot in a formation round `destination`, or round the
// nearest place that it can reach. Units that stand together share a path.
// `units` must ascend.
void RouteGroup(Context& context, std::span<const Row> units,
                Point destination);

}  // namespace retake::rts

#endif  // SIM_SERVER_RTS_SYSTEMS_FORMATION_H_
