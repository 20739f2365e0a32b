#ifndef SIM_SERVER_REPLAY_SELFTEST_STOCK_ORDERS_H_
#define SIM_SERVER_REPLAY_SELFTEST_STOCK_ORDERS_H_

#include <vector>

#include "retake/v1/input.pb.h"
#include "sim_server/game/revision.h"

namespace retake {

// Stands in for a recording, so that something happens in a scenario that is
// played unattended: the soldiers of the first player who has some and is no AI
// attack-move to the middle of the other players' entities. May be empty.
std::vector<v1::Input> StockOrders(const Revision& revision);

}  // namespace retake

#endif  // SIM_SERVER_REPLAY_SELFTEST_STOCK_ORDERS_H_
