#ifndef EDITOR_CLIENT_CLIENT_CONNECTION_H_
#define EDITOR_CLIENT_CLIENT_CONNECTION_H_

#include <chrono>
#include <functional>
#include <memory>
#include <stop_token>
#include <utility>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "common/status.h"
#include "editor_client/client/link.h"

// Internal to the client library, whose public headers hide gRPC.

namespace retake::client {

// Whether a call that gets no answer leaves its caller in doubt.
enum class Effect { kNone, kChange };

// A link, the terms on which a Client uses it, and the shapes of call that the
// service has. Every attempt at a call carries the same request id.
struct Connection {
  template <typename Request, typename Reply>
  using UnaryMethod = grpc::Status (Stub::*)(grpc::ClientContext*,
                                             const Request&, Reply*);
  template <typename Request, typename Reply>
  using StreamMethod = std::unique_ptr<grpc::ClientReader<Reply>> (Stub::*)(
      grpc::ClientContext*, const Request&);

  // Says who asks, and gives the request an id and an epoch unless it has them.
  void Sign(v1::Caller& caller) const;

  // Makes attempts until one is answered, or patience runs out. `call` can give
  // up through its second argument.
  absl::Status Retry(
      Effect effect,
      absl::FunctionRef<grpc::Status(Attempt&, std::stop_source&)> call) const;

  template <typename Request, typename Reply>
  absl::StatusOr<Reply> Ask(UnaryMethod<Request, Reply> method,
                            Request request = {}) const {
    return Unary(Effect::kNone, method, std::move(request));
  }
  template <typename Request, typename Reply>
  absl::StatusOr<Reply> Change(UnaryMethod<Request, Reply> method,
                               Request request = {}) const {
    return Unary(Effect::kChange, method, std::move(request));
  }

  template <typename Request, typename Reply>
  absl::StatusOr<Reply> Unary(Effect effect, UnaryMethod<Request, Reply> method,
                              Request request) const {
    Sign(*request.mutable_caller());
    Reply reply;
    RETURN_IF_ERROR(Retry(effect, [&](Attempt& attempt, std::stop_source&) {
      return (attempt.stub().*method)(attempt.context(), request, &reply);
    }));
    return reply;
  }

  // Returns the last message. `progress`, unless it is empty, gets the others,
  // and cancels the work by returning false.
  template <typename Request>
  absl::StatusOr<v1::Progress> LongWork(
      Effect effect, StreamMethod<Request, v1::Progress> method,
      Request request,
      const std::function<bool(const v1::Progress&)>& progress) const {
    Sign(*request.mutable_caller());
    v1::Progress last;
    bool again = false;
    RETURN_IF_ERROR(Retry(effect, [&](Attempt& attempt,
                                      std::stop_source& work) {
      const auto report = [&] {
        if (progress && !last.has_status() && !progress(last))
          work.request_stop();
      };
      // This lets the caller give up while the server is away.
      if (std::exchange(again, true)) report();
      const auto reader = (attempt.stub().*method)(attempt.context(), request);
      for (v1::Progress next; reader->Read(&next); report()) last = next;
      return reader->Finish();
    }));
    return last;
  }

  std::shared_ptr<Link> link;
  std::chrono::milliseconds patience;
  uint64_t epoch = 0;
  std::stop_token stop = {};
};

// Can be stopped by itself, by a connection's token or by closing its link.
class CallStop {
 public:
  explicit CallStop(const Connection& connection)
      : on_stop_(connection.stop, Forward{source_}),
        on_close_(connection.link->closed(), Forward{source_}) {}

  std::stop_source& source() { return source_; }
  std::stop_token token() const { return source_.get_token(); }

 private:
  struct Forward {
    void operator()() { to.request_stop(); }
    std::stop_source to;
  };

  std::stop_source source_;
  std::stop_callback<Forward> on_stop_;
  std::stop_callback<Forward> on_close_;
};

}  // namespace retake::client

#endif  // EDITOR_CLIENT_CLIENT_CONNECTION_H_
