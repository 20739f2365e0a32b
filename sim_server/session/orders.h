#ifndef SIM_SERVER_SESSION_ORDERS_H_
#define SIM_SERVER_SESSION_ORDERS_H_

#include "retake/v1/session.pb.h"
#include "sim_server/session/workspace.h"

namespace retake {

// Checks an order against the world on screen, and records it at the playhead.
absl::Status GiveOrder(Workspace& space, const v1::OrderRequest& request);

}  // namespace retake

#endif  // SIM_SERVER_SESSION_ORDERS_H_
