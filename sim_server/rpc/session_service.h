#ifndef SIM_SERVER_RPC_SESSION_SERVICE_H_
#define SIM_SERVER_RPC_SESSION_SERVICE_H_

#include <grpcpp/impl/service_type.h>

#include <memory>

#include "sim_server/rpc/gate.h"

namespace retake::rpc {

// Serves session_service.proto through `gate`, which outlives the result.
std::unique_ptr<grpc::Service> MakeSessionService(Gate& gate);

}  // namespace retake::rpc

#endif  // SIM_SERVER_RPC_SESSION_SERVICE_H_
