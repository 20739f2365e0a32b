#ifndef SIM_SERVER_SESSION_ORDERS_H_
#define SIM_SERVER_SESSION_ORDERS_H_

#include "retake/v1/session.pb.h"
#include "sim_server/session/workspace.h"

#include <string>

namespace retake {

// Checks an order against the world on screen, and records it at the playhead.
absl::Status GiveOrder(Workspace& space, const v1::OrderRequest& request);

// Tries the next step on a copy of the world. Returns why the game will skip a
// recorded order, for people, or nothing.
absl::StatusOr<std::string> ForeseeSkips(Workspace& space,
                                         const v1::Order& order);

}  // namespace retake

#endif  // SIM_SERVER_SESSION_ORDERS_H_
