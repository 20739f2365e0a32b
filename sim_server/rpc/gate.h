#ifndef SIM_SERVER_RPC_GATE_H_
#define SIM_SERVER_RPC_GATE_H_

#include <google/protobuf/descriptor.h>
#include <grpcpp/server_context.h>
#include <grpcpp/support/status.h>

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "common/status.h"
#include "retake/v1/session.pb.h"
#include "sim_server/rpc/access/revocation_watch.h"
#include "sim_server/rpc/access/token_file.h"
#include "sim_server/rpc/call_observer.h"
#include "sim_server/rpc/quota.h"
#include "sim_server/rpc/server_limits.h"

namespace retake {
class SessionRegistry;
}  // namespace retake

namespace retake::rpc {

class Call;

// The only way from a handler to the sessions, so what must hold for every RPC
// belongs here: who the caller is, what they may do, and the limits.
class Gate {
 public:
  // Without tokens, callers are who they say they are. `observer` may be null.
  Gate(SessionRegistry& sessions, std::optional<TokenFile> tokens,
       const ServerLimits& limits, CallObserver* observer);

  // Does the work of a call of the session service, logs it and translates the
  // outcome.
  grpc::Status Serve(const std::string& method, grpc::ServerContext& context,
                     absl::FunctionRef<absl::Status(Call&)> work);

 private:
  friend class Call;

  SessionRegistry& sessions_;
  CallObserver* const observer_;
  const std::optional<TokenFile> tokens_;
  std::optional<RevocationWatch> revocations_;
  const uint32_t max_message_mib_;
  Quota streams_;
  Quota user_streams_;
  Quota queued_;
};

// One call that is passing the gate.
class Call {
 public:
  // Sets the user and role of the request's caller to what the token allows,
  // and gives access to the sessions.
  template <typename Request>
  absl::StatusOr<SessionRegistry*> Admit(Request& request) {
    RETURN_IF_ERROR(CheckSize(request));
    RETURN_IF_ERROR(Identify(*request.mutable_caller()));
    return &gate_.sessions_;
  }
  absl::Status CheckSize(const google::protobuf::Message& message) const;
  // Takes a place in the queue of the admitted caller's session. A stream has a
  // place of its own.
  absl::Status Queue();

  // Fails once the client has gone or its token is revoked. Streams and long
  // work ask before each step.
  absl::Status CheckAlive();

 private:
  friend class Gate;

  Call(Gate& gate, const std::string& method, grpc::ServerContext& context);

  absl::Status Enter();
  absl::Status Identify(v1::Caller& caller);
  absl::Status Hold(Quota& quota, const std::string& holder);

  Gate& gate_;
  const google::protobuf::MethodDescriptor& method_;
  const bool streams_;
  grpc::ServerContext& context_;
  std::optional<Grant> grant_;
  // Why the token stopped working during the call.
  absl::Status revoked_;
  v1::Caller caller_;
  std::vector<std::shared_ptr<void>> held_;
};

}  // namespace retake::rpc

#endif  // SIM_SERVER_RPC_GATE_H_
