#ifndef EDITOR_CLIENT_CLIENT_ENDPOINT_H_
#define EDITOR_CLIENT_CLIENT_ENDPOINT_H_

#include <grpcpp/channel.h>
#include <grpcpp/client_context.h>

#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "common/address.h"
#include "editor_client/client/client_options.h"

// Internal to the client library, whose public headers hide gRPC.

namespace retake::client {

// Where a server is, and the credentials with which to reach it.
class Endpoint {
 public:
  // Starts the local server, if that is the one meant.
  static absl::StatusOr<Endpoint> From(const ClientOptions& options);

  const Address& address() const { return address_; }

  // Connects on first use, and inherits no other channel's back-off.
  std::shared_ptr<grpc::Channel> OpenChannel() const;
  void Authorise(grpc::ClientContext& context) const;

  // Words for people why gRPC could not connect.
  absl::Status ExplainNoConnection(const std::string& cause) const;

 private:
  Endpoint() = default;

  Address address_;
  bool tls_ = false;
  std::string token_;
  std::string ca_file_;
  std::string trusted_;
};

}  // namespace retake::client

#endif  // EDITOR_CLIENT_CLIENT_ENDPOINT_H_
