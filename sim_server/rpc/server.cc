#include "sim_server/rpc/server.h"

#include <grpc/support/log.h>
#include <grpcpp/ext/proto_server_reflection_plugin.h>
#include <grpcpp/health_check_service_interface.h>
#include <grpcpp/security/server_credentials.h>
#include <grpcpp/server.h>
#include <grpcpp/server_builder.h>
#include <spdlog/spdlog.h>
#include <sys/stat.h>

#include <grpc/grpc.h>
#include <grpcpp/resource_quota.h>
#include <chrono>

#include "common/status.h"
#include "retake/v1/session_service.grpc.pb.h"
#include "sim_server/rpc/access/credentials.h"
#include "sim_server/rpc/session_service.h"

namespace retake::rpc {
namespace {

// How long replies under way get to arrive before their calls are cut off.
constexpr std::chrono::milliseconds kShutdownGrace(500);
// Clients ping every 10 seconds.
constexpr int kShortestPingIntervalMs = 4000;

void ApplyLimits(const ServerLimits& limits, grpc::ServerBuilder& builder) {
  // The gate words the refusal, for all but what is far over the limit.
  builder.SetMaxReceiveMessageSize(static_cast<int>(2 * limits.max_message_mib)
                                   << 20);
  // A backstop for calls that the gate does not count, such as reflection.
  constexpr uint32_t kSpareThreads = 256;
  builder.SetResourceQuota(grpc::ResourceQuota().SetMaxThreads(static_cast<int>(
      limits.max_streams + limits.max_sessions * limits.max_queued +
      kSpareThreads)));

  const int third_ms = static_cast<int>(limits.peer_timeout * 1000 / 3);
  builder.AddChannelArgument(GRPC_ARG_KEEPALIVE_TIME_MS, third_ms);
  builder.AddChannelArgument(GRPC_ARG_KEEPALIVE_TIMEOUT_MS, 2 * third_ms);
  builder.AddChannelArgument(GRPC_ARG_SERVER_HANDSHAKE_TIMEOUT_MS,
                             3 * third_ms);
  builder.AddChannelArgument(GRPC_ARG_KEEPALIVE_PERMIT_WITHOUT_CALLS, 1);
  builder.AddChannelArgument(GRPC_ARG_HTTP2_MAX_PINGS_WITHOUT_DATA, 0);
  builder.AddChannelArgument(
      GRPC_ARG_HTTP2_MIN_RECV_PING_INTERVAL_WITHOUT_DATA_MS,
      kShortestPingIntervalMs);
}

class GrpcServer final : public Server {
 public:
  GrpcServer(Address address, SessionRegistry& sessions,
             std::optional<TokenFile> tokens, const ServerLimits& limits,
             CallObserver* observer)
      : address_(std::move(address)),
        sessions_(sessions),
        gate_(sessions, std::move(tokens), limits, observer),
        service_(MakeSessionService(gate_)) {}

  ~GrpcServer() override {
    if (server_ == nullptr) return;
    server_->GetHealthCheckService()->Shutdown();
    // First, because gRPC waits for every handler, and this ends the long ones.
    sessions_.Shutdown();
    server_->Shutdown(std::chrono::system_clock::now() + kShutdownGrace);
  }

  absl::Status Listen(const std::optional<Protection>& protection,
                      const ServerLimits& limits,
                      const ServerOptions& options) {
    const auto credentials =
        protection ? GuardedCredentials(protection->certificate,
                                        protection->tokens, options.observer)
                   : grpc::InsecureServerCredentials();
    // gRPC has read GRPC_TRACE by now. Its traces would put tokens in the log.
    if (protection) grpc_tracer_set_enabled("all", 0);
    grpc::ServerBuilder builder;
    int port = 0;
    builder.AddListeningPort(address_.ToUri(), credentials, &port);
    builder.AddChannelArgument(GRPC_ARG_ALLOW_REUSEPORT, 0);
    ApplyLimits(limits, builder);
    builder.RegisterService(service_.get());
    server_ = builder.BuildAndStart();
    if (server_ == nullptr) {
      return Refused("cannot listen on {}; --log-level debug shows why",
                     address_.ToString());
    }
    const mode_t mode =
        S_IRUSR | S_IWUSR | (options.group_access ? S_IRGRP | S_IWGRP : 0);
    if (!address_.is_socket()) {
      address_.port = port;
    } else if (chmod(address_.socket.c_str(), mode) != 0) {
      return Refused("cannot set the permissions of {}", address_.ToString());
    }
    server_->GetHealthCheckService()->SetServingStatus(
        v1::SessionService::service_full_name(), true);
    return absl::OkStatus();
  }

  const Address& address() const override { return address_; }

 private:
  Address address_;
  SessionRegistry& sessions_;
  Gate gate_;
  std::unique_ptr<grpc::Service> service_;
  std::unique_ptr<grpc::Server> server_;
};

}  // namespace

absl::StatusOr<std::unique_ptr<Server>> Server::Start(
    const AddressClaim& claim, SessionRegistry& sessions,
    const std::optional<Protection>& protection, const ServerLimits& limits,
    const ServerOptions& options) {
  if (!protection && !claim.address().IsLocal()) {
    return Refused("{} needs TLS and tokens", claim.address().ToString());
  }
  gpr_set_log_function([](gpr_log_func_args* entry) {
    spdlog::debug("gRPC: {}", entry->message);
  });
  grpc::EnableDefaultHealthCheckService(true);
  grpc::reflection::InitProtoReflectionServerBuilderPlugin();
  auto server = std::make_unique<GrpcServer>(
      claim.address(), sessions,
      protection ? std::optional(protection->tokens) : std::nullopt, limits,
      options.observer);
  RETURN_IF_ERROR(server->Listen(protection, limits, options));
  return server;
}

}  // namespace retake::rpc
