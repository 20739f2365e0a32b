#ifndef EDITOR_CLIENT_CLIENT_LINK_H_
#define EDITOR_CLIENT_CLIENT_LINK_H_

#include <grpcpp/client_context.h>

#include <atomic>
#include <chrono>
#include <functional>
#include <memory>
#include <mutex>
#include <stop_token>

#include "absl/status/status.h"
#include "editor_client/client/client_options.h"
#include "editor_client/client/endpoint.h"
#include "editor_client/client/presence_memory.h"
#include "retake/v1/session_service.grpc.pb.h"

// Internal to the client library, whose public headers hide gRPC.

namespace retake::client {

using Stub = v1::SessionService::Stub;

// What all copies of a Client share. Safe to use from any thread.
class Link {
 public:
  Link(ClientOptions options, Endpoint endpoint);

  const ClientOptions& options() const { return options_; }
  const Endpoint& endpoint() const { return endpoint_; }
  PresenceMemory& presence() { return presence_; }

  std::shared_ptr<Stub> stub();
  // Makes the next call connect afresh, unless another has seen to that.
  void Discard(const std::shared_ptr<Stub>& broken);

  // Whether a server has ever answered, and so is worth waiting for.
  bool answered() const { return answered_; }
  void NoteAnswer() { answered_ = true; }

  void Close() { closing_.request_stop(); }
  std::stop_token closed() const { return closing_.get_token(); }

 private:
  const ClientOptions options_;
  const Endpoint endpoint_;
  PresenceMemory presence_;
  std::atomic<bool> answered_ = false;
  std::stop_source closing_;
  std::mutex mutex_;
  std::shared_ptr<Stub> stub_;
};

// How one attempt at a call ended.
struct Outcome {
  absl::Status status;
  // The connection failed, so another attempt may do better.
  bool lost = false;
  // The request may have reached the server.
  bool sent = true;
};

// One attempt at a call, which `stop` cancels.
class Attempt {
 public:
  Attempt(Link& link, const std::stop_token& stop);

  Stub& stub() const { return *stub_; }
  grpc::ClientContext* context() { return &context_; }

  Outcome Finish(const grpc::Status& status);

 private:
  Link& link_;
  std::shared_ptr<Stub> stub_;
  grpc::ClientContext context_;
  std::stop_token stop_;
  std::stop_callback<std::function<void()>> on_stop_;
};

// The growing pauses between attempts.
class Backoff {
 public:
  // False as soon as `stop` is requested.
  bool Wait(const std::stop_token& stop);

 private:
  std::chrono::milliseconds next_{20};
};

}  // namespace retake::client

#endif  // EDITOR_CLIENT_CLIENT_LINK_H_
