#ifndef SIM_SERVER_RTS_ECONOMY_QUEUE_ORDERS_H_
#define SIM_SERVER_RTS_ECONOMY_QUEUE_ORDERS_H_

#include <span>

#include "retake/v1/input.pb.h"
#include "sim_server/rts/systems/context.h"

namespace retake::rts {

// Gives an order to sites of the order's player, by ascending row. Reports each
// that cannot obey.
void OrderSites(Context& context, const v1::Order& order,
                std::span<const Row> sites);

}  // namespace retake::rts

#endif  // SIM_SERVER_RTS_ECONOMY_QUEUE_ORDERS_H_
