#ifndef EDITOR_CLIENT_CLIENT_CONNECTION_H_
#define EDITOR_CLIENT_CLIENT_CONNECTION_H_

#include <grpcpp/client_context.h>

#include <functional>
#include <memory>
#include <string>
#include <utility>

#include "absl/status/statusor.h"
#include "common/address.h"
#include "common/status.h"
#include "retake/v1/session_service.grpc.pb.h"

// Internal to the client library, whose other headers hide gRPC.

namespace retake::client {

// A channel to a server, and the shapes of call that the service has.
class Connection {
 public:
  using Stub = v1::SessionService::Stub;
  template <typename Request, typename Reply>
  using UnaryMethod = grpc::Status (Stub::*)(grpc::ClientContext*,
                                             const Request&, Reply*);
  template <typename Request, typename Reply>
  using StreamMethod = std::unique_ptr<grpc::ClientReader<Reply>> (Stub::*)(
      grpc::ClientContext*, const Request&);

  Connection(const Address& address, std::string session, std::string user);

  Stub& stub() const { return *stub_; }

  // Says who asks, and gives the request an id unless it has one.
  void Sign(v1::Caller& caller) const;

  // The outcome of a finished call, worded for people.
  absl::Status Outcome(const grpc::ClientContext& context,
                       const grpc::Status& status) const;

  template <typename Request, typename Reply>
  absl::StatusOr<Reply> Unary(UnaryMethod<Request, Reply> method,
                              Request request = {}) const {
    Sign(*request.mutable_caller());
    grpc::ClientContext context;
    Reply reply;
    RETURN_IF_ERROR(
        Outcome(context, (stub().*method)(&context, request, &reply)));
    return reply;
  }

  // Hands each reply to `receive`, which cancels the call by returning false.
  template <typename Request, typename Reply, typename Receiver>
  absl::Status Stream(StreamMethod<Request, Reply> method, Request request,
                      Receiver receive) const {
    Sign(*request.mutable_caller());
    grpc::ClientContext context;
    const auto reader = (stub().*method)(&context, request);
    for (Reply reply; reader->Read(&reply);) {
      if (!receive(reply)) context.TryCancel();
    }
    return Outcome(context, reader->Finish());
  }

  // Returns the last message. `progress`, unless it is empty, gets the others,
  // and cancels the work by returning false.
  template <typename Request>
  absl::StatusOr<v1::Progress> LongWork(
      StreamMethod<Request, v1::Progress> method, Request request,
      const std::function<bool(const v1::Progress&)>& progress) const {
    v1::Progress last;
    RETURN_IF_ERROR(
        Stream(method, std::move(request), [&](const v1::Progress& report) {
          last = report;
          return report.has_status() || !progress || progress(report);
        }));
    return last;
  }

 private:
  std::string address_;
  std::string session_;
  std::string user_;
  std::unique_ptr<Stub> stub_;
};

}  // namespace retake::client

#endif  // EDITOR_CLIENT_CLIENT_CONNECTION_H_
