#include "editor_client/client/connection.h"

#include <grpc/support/log.h>
#include <grpcpp/create_channel.h>
#include <grpcpp/security/credentials.h>
#include <grpcpp/support/channel_arguments.h>

#include <mutex>

#include "common/ids.h"
#include "common/limits.h"
#include "common/wire.h"

namespace retake::client {
namespace {

// How long something that accepts a connection gets to answer as a server.
constexpr int kConnectTimeoutMs = 5000;

std::shared_ptr<grpc::Channel> OpenChannel(const Address& address) {
  // Every failure reaches the caller as a status, so gRPC's log is only noise.
  static std::once_flag silenced;
  std::call_once(silenced, [] {
    if (EnvironmentValue("GRPC_VERBOSITY").empty()) {
      gpr_set_log_function([](gpr_log_func_args*) {});
    }
  });
  grpc::ChannelArguments arguments;
  arguments.SetMaxReceiveMessageSize(kMaxFileBytes);
  arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
  // Despite its name, this is what bounds an attempt to connect.
  arguments.SetInt(GRPC_ARG_MIN_RECONNECT_BACKOFF_MS, kConnectTimeoutMs);
  // A new client does not inherit the back-off of an earlier one that failed.
  arguments.SetInt(GRPC_ARG_USE_LOCAL_SUBCHANNEL_POOL, 1);
  return grpc::CreateCustomChannel(
      address.ToUri(), grpc::InsecureChannelCredentials(), arguments);
}

}  // namespace

Connection::Connection(const Address& address, std::string session,
                       std::string user)
    : address_(address.ToString()),
      session_(std::move(session)),
      user_(std::move(user)),
      stub_(v1::SessionService::NewStub(OpenChannel(address))) {}

void Connection::Sign(v1::Caller& caller) const {
  caller.set_session(session_);
  caller.set_user(user_);
  if (caller.request_id().empty()) caller.set_request_id(RandomUuid());
}

absl::Status Connection::Outcome(const grpc::ClientContext& context,
                                 const grpc::Status& status) const {
  if (status.ok()) return absl::OkStatus();
  const grpc::string_ref key(kServerErrorKey.data(), kServerErrorKey.size());
  if (context.GetServerTrailingMetadata().count(key) != 0) {
    // gRPC's codes are Abseil's.
    return {static_cast<absl::StatusCode>(status.error_code()),
            status.error_message()};
  }
  switch (status.error_code()) {
    case grpc::CANCELLED:
      return Cancelled("cancelled");
    case grpc::RESOURCE_EXHAUSTED:
      return BadInput("the request or its reply is too large: {}",
                      status.error_message());
    case grpc::UNIMPLEMENTED:
      return Unavailable(
          "the server at {} does not know this request; check that it is a "
          "retake-server of this version",
          address_);
    case grpc::UNAVAILABLE:
      return Unavailable(
          "no server answers at {}; check the address, or start one with "
          "`retake-server --listen {}`",
          address_, address_);
    default:
      return Unavailable("the call to {} failed: {}", address_,
                         status.error_message());
  }
}

}  // namespace retake::client
