#ifndef SIM_SERVER_RPC_METRICS_PROCESS_READINGS_H_
#define SIM_SERVER_RPC_METRICS_PROCESS_READINGS_H_

#include "sim_server/rpc/metrics/readings.h"

namespace retake::rpc {

// Adds Prometheus's standard `process_` metrics, which its C++ client lacks.
void ReadProcess(Readings& readings);

}  // namespace retake::rpc

#endif  // SIM_SERVER_RPC_METRICS_PROCESS_READINGS_H_
