#ifndef SIM_SERVER_RPC_GATE_H_
#define SIM_SERVER_RPC_GATE_H_

#include <grpcpp/server_context.h>
#include <grpcpp/support/status.h>

#include <string_view>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "retake/v1/session.pb.h"

namespace retake::rpc {

// One call of the session service.
struct Call {
  std::string_view method;
  grpc::ServerContext* context;
  const v1::Caller& caller;
};

// Does the work of a call, logs it and translates the outcome. Every RPC passes
// through here, so what must hold for all of them belongs here.
grpc::Status Serve(const Call& call, absl::FunctionRef<absl::Status()> work);

}  // namespace retake::rpc

#endif  // SIM_SERVER_RPC_GATE_H_
