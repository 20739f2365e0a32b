#ifndef SIM_SERVER_RPC_METRICS_SERVER_READINGS_H_
#define SIM_SERVER_RPC_METRICS_SERVER_READINGS_H_

#include "sim_server/rpc/metrics/metrics.h"
#include "sim_server/rpc/metrics/readings.h"

namespace retake::rpc {

// Adds what can be seen of the sessions and the data directory just now.
void ReadServer(const MeasuredServer& server, Readings& readings);

}  // namespace retake::rpc

#endif  // SIM_SERVER_RPC_METRICS_SERVER_READINGS_H_
