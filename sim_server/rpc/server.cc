#include "sim_server/rpc/server.h"

#include <grpc/support/log.h>
#include <grpcpp/ext/proto_server_reflection_plugin.h>
#include <grpcpp/health_check_service_interface.h>
#include <grpcpp/security/server_credentials.h>
#include <grpcpp/server.h>
#include <grpcpp/server_builder.h>
#include <spdlog/spdlog.h>
#include <sys/stat.h>

#include <chrono>

#include "common/status.h"
#include "retake/v1/session_service.grpc.pb.h"
#include "sim_server/rpc/session_service.h"

namespace retake::rpc {
namespace {

// Room for an edit that sets a large part of a scenario.
constexpr int kMaxRequestBytes = 16 << 20;
// How long replies under way get to arrive before their calls are cut off.
constexpr std::chrono::milliseconds kShutdownGrace(500);

class GrpcServer final : public Server {
 public:
  GrpcServer(Address address, SessionRegistry& sessions)
      : address_(std::move(address)),
        sessions_(sessions),
        service_(MakeSessionService(sessions)) {}

  ~GrpcServer() override {
    if (server_ == nullptr) return;
    server_->GetHealthCheckService()->Shutdown();
    // First, because gRPC waits for every handler, and this ends the long ones.
    sessions_.Shutdown();
    server_->Shutdown(std::chrono::system_clock::now() + kShutdownGrace);
  }

  absl::Status Listen() {
    grpc::ServerBuilder builder;
    int port = 0;
    builder.AddListeningPort(address_.ToUri(),
                             grpc::InsecureServerCredentials(), &port);
    builder.AddChannelArgument(GRPC_ARG_ALLOW_REUSEPORT, 0);
    builder.SetMaxReceiveMessageSize(kMaxRequestBytes);
    builder.RegisterService(service_.get());
    server_ = builder.BuildAndStart();
    if (server_ == nullptr) {
      return Refused("cannot listen on {}; --log-level debug shows why",
                     address_.ToString());
    }
    if (!address_.is_socket()) {
      address_.port = port;
    } else if (chmod(address_.socket.c_str(), S_IRUSR | S_IWUSR) != 0) {
      return Refused("cannot make {} private", address_.ToString());
    }
    server_->GetHealthCheckService()->SetServingStatus(
        v1::SessionService::service_full_name(), true);
    return absl::OkStatus();
  }

  const Address& address() const override { return address_; }

 private:
  Address address_;
  SessionRegistry& sessions_;
  std::unique_ptr<grpc::Service> service_;
  std::unique_ptr<grpc::Server> server_;
};

}  // namespace

absl::StatusOr<std::unique_ptr<Server>> Server::Start(
    const AddressClaim& claim, SessionRegistry& sessions) {
  gpr_set_log_function([](gpr_log_func_args* entry) {
    spdlog::debug("gRPC: {}", entry->message);
  });
  grpc::EnableDefaultHealthCheckService(true);
  grpc::reflection::InitProtoReflectionServerBuilderPlugin();
  auto server = std::make_unique<GrpcServer>(claim.address(), sessions);
  RETURN_IF_ERROR(server->Listen());
  return server;
}

}  // namespace retake::rpc
