#ifndef SIM_SERVER_RTS_SYSTEMS_ORDERS_H_
#define SIM_SERVER_RTS_SYSTEMS_ORDERS_H_

#include "retake/v1/input.pb.h"
#include "sim_server/rts/systems/context.h"

namespace retake::rts {

// Reports each entity that cannot obey. The others still do. It refreshes the
// indexes first, so it can be called before or after the other systems.
void GiveOrder(Context& context, const v1::Order& order);

}  // namespace retake::rts

#endif  // SIM_SERVER_RTS_SYSTEMS_ORDERS_H_
